// The inlined calls are described only in a .dwo file beside the program, which has been moved
// since it was built. It is built again in its own folder, so that it names that file without a
// path.
// then: flags=(-O2 -g -gsplit-dwarf -fno-omit-frame-pointer -mno-omit-leaf-frame-pointer)
// then: flags+=(-fno-optimize-sibling-calls -D_GNU_SOURCE -DFT_CASE='"symbols/split-dwarf"')
// then: cd "${out%/*}" && $CC "${flags[@]}" -I"$include" -c "$source" -o "${out##*/}.o"
// then: $CC -pthread "$out.o" "$library" -o "$out" && rm "$out.o"
#include "inlined.h"

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    prove_dwarf_lacks_inlined_calls();
    ft_gate();
    FT_PHASE ("inlined", rounds)
        containing_function(rounds);
    ft_finish();
}
