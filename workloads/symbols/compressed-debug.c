// Two libraries have no symbol table, only DWARF: one compressed with zlib, the other with zstd.
// The static leaf of each can be named only by a profiler that unpacks it.
// part zlib.so: -DCALLER=zlib_caller -DLEAF=spin_named_by_zlib_dwarf
// part zstd.so: -DCALLER=zstd_caller -DLEAF=spin_named_by_zstd_dwarf
// then: strip() { $OBJCOPY --strip-all --keep-section='.debug_*' "$out+$1.so"; }
// then: compress() { $OBJCOPY --compress-debug-sections="$1" "$out+$1.so"; }
// then: strip zlib; compress zlib
// then: strip zstd; compress zstd || echo 'zstd needs binutils 2.40: the case will be skipped'
#include "elf_facts.h"

#ifdef PART_LIBRARY
static FT_FRAME void LEAF(unsigned long rounds)
{
    FT_SPIN(rounds);
}

FT_FRAME void CALLER(unsigned long rounds)
{
    LEAF(rounds);
}

FT_FRAME void library_warm_up(unsigned long rounds)
{
    FT_SPIN(rounds);
}
#else
// The values of ch_type; older headers lack the second.
enum {
    ZLIB = 1,
    ZSTD = 2
};

static void *load(const char *part, uint32_t compression)
{
    ElfFile file = elf_read(ft_part(part));
    prove_stripped_but_for(file, ".debug_info");
    const ElfW(Shdr) *info = elf_section(file, ".debug_info");
    if (!(info->sh_flags & SHF_COMPRESSED) ||
        ((const ElfW(Chdr) *)(file + info->sh_offset))->ch_type != compression)
        ft_skip("objcopy could not compress %s", part);
    return ft_dlopen(ft_part(part));
}

static void work_in(void *library, const char *function)
{
    void (*caller)(unsigned long) = ft_dlsym(library, function);
    ft_warm_up("both", ft_dlsym(library, "library_warm_up"));
    FT_PHASE_SHARE ("both", 0.5, rounds)
        caller(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    void *zlib = load("zlib.so", ZLIB), *zstd = load("zstd.so", ZSTD);
    ft_gate();
    work_in(zlib, "zlib_caller");
    work_in(zstd, "zstd_caller");
    ft_finish();
}
#endif
