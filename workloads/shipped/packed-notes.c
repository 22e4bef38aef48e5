// A library has two segments of notes. Its build id is in the second, packed into one section
// behind another vendor's note, which has the same type and sizes that need padding.
// part plain.so: -DLIBRARY=plain -nostdlib -fcf-protection=none -Wl,--build-id
// part plain.so: -Wl,-soname,"${out##*/}+plain.so"
// part odd.so: -DLIBRARY=odd -nostdlib -Wl,--build-id -T "${source%.c}.inc"
// part odd.so: -Wl,-soname,"${out##*/}+odd.so"
// build: "$out+plain.so" "$out+odd.so" -Wl,-rpath,'$ORIGIN'
#include "notes.h"

#ifdef PART_ODD
// A note is the sizes of its owner and its content, its type, and then those two.
__asm__(".pushsection .note.wide, \"a\", %note\n"
        ".balign 8\n .long 4, 8, 1\n .asciz \"ABC\"\n .quad 0\n"
        ".popsection\n"
        ".pushsection .note.vendor, \"a\", %note\n"
        ".balign 4\n .long 7, 21, 3\n .asciz \"Vendor\"\n"
        ".balign 4\n .fill 21, 1, 0x5a\n .balign 4\n"
        ".popsection");
#endif

#ifndef PART_LIBRARY
int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ElfFile library = elf_read(ft_part("odd.so"));
    const ElfW(Phdr) *second = elf_segment(library, PT_NOTE, 1);
    const ElfW(Shdr) *packed = elf_section(library, ".notes");
    FT_PROVE(second && packed && packed->sh_offset >= second->p_offset &&
                 !elf_section(library, ".note.gnu.build-id"),
             "the build id is not packed into a later segment");
    work_through_libraries();
    ft_finish();
}
#endif
