// Children with a large address space exit. While the kernel frees it, the thread is still sampled
// but has no memory of its own. A profiler that tries to unwind it reports an unreadable stack, or
// takes it for a kernel thread and charges nobody.
#include "ordinary.h"
#include "teardown.h"

#include <unistd.h>

static void exit_at_once(void)
{
    _exit(0);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    map_ballast();
    ft_gate();
    ordinary_phase();
    fork_children(exit_at_once);
    ft_finish();
}
