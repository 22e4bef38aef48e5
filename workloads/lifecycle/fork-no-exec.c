// The program forks, and parent and child spin in different functions. The child maps nothing, so
// no event tells a profiler of its code, and it inherits no timer. It does inherit the memory of a
// profiler that is a library, which then reports the parent's earlier samples twice.
#include <flametest/workload.h>

FT_SPINNER(spin_in_forking_parent)
FT_SPINNER(spin_in_forked_child)

static FT_FRAME void work_in_parent(double share)
{
    FT_PHASE_SHARE ("parent", share, rounds)
        spin_in_forking_parent(rounds);
}

static FT_FRAME void work_in_child(void)
{
    FT_PHASE ("child", rounds)
        spin_in_forked_child(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    work_in_parent(0.75);
    if (ft_fork("child") == 0)
        work_in_child();
    else
        work_in_parent(0.25);
    ft_finish();
}
