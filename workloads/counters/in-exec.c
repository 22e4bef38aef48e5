// Children with a large address space call exec. While the kernel frees it, a sample has the old
// program's registers and the new one's empty memory. A profiler that unwinds it all the same
// reports a missing mapping or an unreadable stack, and sends its user looking for a fault.
#include "ordinary.h"
#include "teardown.h"

#include <unistd.h>

static void execute_again(void)
{
    ft_exec(ft_program(), "executed");
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    if (ft_is("executed"))
        _exit(0);
    map_ballast();
    ft_gate();
    ordinary_phase();
    fork_children(execute_again);
    ft_finish();
}
