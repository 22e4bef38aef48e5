// Spins below a frame whose return address is zero, although its saved frame pointer shows that the
// stack goes on. A profiler has to keep the two frames that are right, and should not count the
// stack as whole.
#include "damaged-frame.h"

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    damaged_phase(RETURN_ADDRESS, 0);
    ft_finish();
}
