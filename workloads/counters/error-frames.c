// Spins below a return address that leads nowhere, then in ordinary code. The first stacks stop
// short and should say so in the profile itself, with an error frame; the second must not. Without
// the mark, a flame graph shows damaged_phase as a root like any other.
#include "damaged-frame.h"
#include "ordinary.h"

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    damaged_phase(RETURN_ADDRESS, forbidden_address());
    ordinary_phase();
    ft_finish();
}
