// Two different libraries have no build id, and two more share one. All four have the same size
// and the same first page of code. A profiler that knows a file by its build id, or failing that
// by a hash of how it starts, gives the second of each pair the names of the first.
// part bare-a.so: -DLIBRARY=bare_a -DVARIANT=1 -Wl,--build-id=none
// part bare-b.so: -DLIBRARY=bare_b -DVARIANT=2 -Wl,--build-id=none
// part twin-a.so: -DLIBRARY=twin_a -DVARIANT=3
// part twin-a.so: -Wl,--build-id=0xf1a3e7e57f1a3e7e57f1a3e7e57f1a3e7e57f1a3
// part twin-b.so: -DLIBRARY=twin_b -DVARIANT=4
// part twin-b.so: -Wl,--build-id=0xf1a3e7e57f1a3e7e57f1a3e7e57f1a3e7e57f1a3
#include "../mappings/library.h"
#include "elf_facts.h"

#ifdef PART_LIBRARY
// The code that differs. Its section puts it after the rest, and its alignment on a later page.
__attribute__((section(".text.variant"), aligned(8192))) int variant(void)
{
    return VARIANT;
}
#else
static FT_FRAME void call_a(Library library, unsigned long rounds)
{
    library.spin(rounds);
}

static FT_FRAME void call_b(Library library, unsigned long rounds)
{
    library.spin(rounds);
}

static void work_in_pair(const char *phase, Library a, Library b)
{
    library_warm_up(a, phase);
    library_warm_up(b, phase);
    FT_PHASE (phase, rounds) {
        call_a(a, rounds);
        call_b(b, rounds);
    }
}

static const char *build_id_note(const char *part)
{
    ElfFile file = elf_read(ft_part(part));
    const ElfW(Shdr) *note = elf_section(file, ".note.gnu.build-id");
    return note ? file + note->sh_offset : NULL;
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    const size_t note_size = sizeof(ElfW(Nhdr)) + sizeof "GNU" + 20;
    const char *a = build_id_note("twin-a.so"), *b = build_id_note("twin-b.so");
    FT_PROVE(a && b && memcmp(a, b, note_size) == 0, "the build ids do not clash");
    FT_PROVE(!build_id_note("bare-a.so") && !build_id_note("bare-b.so"), "there is a build id");
    Library bare_a = library_load(ft_part("bare-a.so"), "bare_a");
    Library bare_b = library_load(ft_part("bare-b.so"), "bare_b");
    Library twin_a = library_load(ft_part("twin-a.so"), "twin_a");
    Library twin_b = library_load(ft_part("twin-b.so"), "twin_b");
    ft_gate();
    work_in_pair("no-id", bare_a, bare_b);
    work_in_pair("same-id", twin_a, twin_b);
    ft_finish();
}
#endif
