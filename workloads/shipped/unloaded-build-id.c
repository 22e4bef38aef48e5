// A library's build id is in a section that no PT_NOTE segment covers, as Go's linker has placed it
// and as objcopy adds one. A profiler that reads only the program headers finds none.
// part plain.so: -DLIBRARY=plain -nostdlib -fcf-protection=none -Wl,--build-id
// part plain.so: -Wl,-soname,"${out##*/}+plain.so"
// part odd.so: -DLIBRARY=odd -Wl,--build-id=none -Wl,-soname,"${out##*/}+odd.so"
// part donor.so: -DLIBRARY=odd -Wl,--build-id
// build: "$out+plain.so" "$out+odd.so" -Wl,-rpath,'$ORIGIN'
// then: $OBJCOPY --dump-section .note.gnu.build-id="$out.id" "$out+donor.so"
// then: $OBJCOPY --add-section .note.gnu.build-id="$out.id" "$out+odd.so"
// then: rm "$out.id" "$out+donor.so"
#include "notes.h"

#ifndef PART_LIBRARY
int main(int argc, char **argv)
{
    ft_start(argc, argv);
    const ElfW(Shdr) *id = elf_section(elf_read(ft_part("odd.so")), ".note.gnu.build-id");
    FT_PROVE(id && id->sh_type == SHT_NOTE && !(id->sh_flags & SHF_ALLOC),
             "the build id is not in a note that is left unloaded");
    work_through_libraries();
    ft_finish();
}
#endif
