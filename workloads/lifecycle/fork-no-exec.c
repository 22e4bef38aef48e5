// The program forks, and parent and child spin in different functions. The child maps nothing, so
// no event tells a profiler of its code, and it inherits no timer. It does inherit the memory of a
// profiler that is a library, which then reports the parent's earlier samples twice.
#include <flametest/workload.h>

FT_SPINNER(spin_before_fork)
FT_SPINNER(spin_after_fork)
FT_SPINNER(spin_in_forked_child)

static FT_FRAME void work_in_child(void)
{
    FT_PHASE ("child", rounds)
        spin_in_forked_child(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    FT_PHASE ("parent", rounds)
        spin_before_fork(rounds);
    if (ft_fork("child") == 0) {
        work_in_child();
    } else {
        FT_PHASE ("parent-after-fork", rounds)
            spin_after_fork(rounds);
    }
    ft_finish();
}
