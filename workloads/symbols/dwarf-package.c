// The inlined calls are described only in a .dwp package beside the program. The dwp of binutils
// takes no later DWARF than version 4.
// needs: dwp binutils-gold
// build: -gdwarf-4 -gsplit-dwarf
// then: dwp -o "$out.dwp" "$out"*.dwo && rm "$out"*.dwo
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
