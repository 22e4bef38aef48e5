// lld packs a small library's headers, code and data into the first page of the file, so that
// several segments map that page. A profiler that takes the first segment in the mapped range for
// the code looks its names up a page too low.
// needs: ld.lld lld
// part small.so: -DLIBRARY=small -fuse-ld=lld -Wl,-soname,"${out##*/}+small.so"
// build: "$out+small.so" -Wl,-rpath,'$ORIGIN'
#include "linked.h"

#ifndef PART_LIBRARY
LibraryCall small_call;

FT_SPINNER(spin_under_small_library)

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    const ElfW(Phdr) *code = elf_segment(elf_read(ft_part("small.so")), PT_LOAD, 1);
    FT_PROVE(code && (code->p_flags & PF_X) && code->p_offset + code->p_filesz <= 4096,
             "the code does not share the first page with another segment");
    ft_gate();
    FT_PHASE ("small", rounds)
        small_call(spin_under_small_library, rounds);
    ft_finish();
}
#endif
