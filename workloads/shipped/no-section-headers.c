// A library without frame pointers has no section headers, which the loader never needs. Its
// program headers still lead to its unwind rules, its exported names and its build id.
// part bare.so: -DLIBRARY=bare -fomit-frame-pointer -Wl,-soname,"${out##*/}+bare.so"
// build: "$out+bare.so" -Wl,-rpath,'$ORIGIN'
// then: file=$out+bare.so && $OBJCOPY --strip-all "$file"
// then: erase() { dd if=/dev/zero of="$file" bs=1 seek=$1 count=$2 conv=notrunc status=none; }
// then: erase 40 8 && erase 58 6 # e_shoff; e_shentsize, e_shnum and e_shstrndx
#include "linked.h"

#ifndef PART_LIBRARY
LibraryCall bare_call;

FT_SPINNER(spin_under_bare_library)

static FT_FRAME void call_bare_library(unsigned long rounds)
{
    bare_call(spin_under_bare_library, rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ElfFile library = elf_read(ft_part("bare.so"));
    const ElfW(Ehdr) *header = (const void *)library;
    FT_PROVE(header->e_shoff == 0 && header->e_shnum == 0, "the library has section headers");
    FT_PROVE(elf_segment(library, PT_GNU_EH_FRAME, 0), "no program header leads to the rules");
    ft_gate();
    FT_PHASE ("bare", rounds)
        call_bare_library(rounds);
    ft_finish();
}
#endif
