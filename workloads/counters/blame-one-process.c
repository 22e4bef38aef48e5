// Two children of one program work at the same time: one in ordinary code, the other below a return
// address that leads nowhere. Only the second has stacks that fail. A profiler that counts for the
// whole machine, by CPU or by program cannot say which of them is at fault.
#include "damaged-frame.h"
#include "ordinary.h"

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    if (ft_fork("healthy") == 0)
        ordinary_phase();
    else if (ft_fork("failing") == 0)
        damaged_phase(RETURN_ADDRESS, forbidden_address());
    ft_finish();
}
