// A library is fully stripped. Beside it lies a debug file of the name that its debug link gives,
// but from an older build, in which the leaf had another name. The right one is in .debug.
// part old.so: -DLEAF=spin_of_old_build
// part new.so: -DLEAF=spin_of_this_build -Wl,-soname,"${out##*/}+new.so"
// build: "$out+new.so" -Wl,-rpath,'$ORIGIN/'"${out##*/}+files"
// then: mkdir -p "$out+files/.debug" && cd "$out+files"
// then: $OBJCOPY --only-keep-debug "$out+old.so" library.debug
// then: $OBJCOPY --only-keep-debug "$out+new.so" .debug/library.debug
// then: $OBJCOPY --strip-all --add-gnu-debuglink=.debug/library.debug "$out+new.so"
// then: cp "$out+new.so" . && rm "$out+old.so"
#include "../symbols/elf_facts.h"

#ifdef PART_LIBRARY
static FT_FRAME void LEAF(unsigned long rounds)
{
    FT_SPIN(rounds);
}

FT_FRAME void enter_stripped_library(unsigned long rounds)
{
    LEAF(rounds);
}
#else
void enter_stripped_library(unsigned long rounds);

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    const ElfW(Sym) *stale =
        elf_symbol(elf_read(ft_part("files/library.debug")), "spin_of_old_build");
    const ElfW(Sym) *right =
        elf_symbol(elf_read(ft_part("files/.debug/library.debug")), "spin_of_this_build");
    FT_PROVE(stale && right && stale->st_value == right->st_value,
             "the debug files do not give one address two names");
    ft_gate();
    FT_PHASE ("stripped", rounds)
        enter_stripped_library(rounds);
    ft_finish();
}
#endif
