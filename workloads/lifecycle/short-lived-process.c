// Children run in turn. Each execs another program, spins briefly and exits, as the compilers of
// a build do. A profiler that reads a process's mappings some time after its first sample finds it
// gone, and drops its samples or leaves them unnamed.
// part brief:
#include <flametest/workload.h>

#include <stdlib.h>

enum {
    FEWEST_CHILDREN = 10
};

FT_SPINNER(spin_in_brief_process)
FT_SPINNER(spin_in_long_process)

// A timer of the child's own loses the part of a period that it ends in. That is another matter,
// so at low rates a child lives for up to 100 ms.
static double lifetime_ns(void)
{
    double ten_periods_ns = 10e9 / ft_hz();
    return ten_periods_ns < 30e6 ? 30e6 : ten_periods_ns > 100e6 ? 100e6 : ten_periods_ns;
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    double share = lifetime_ns() / (double)ft_phase_budget_ns();
    if (ft_is("brief")) {
        FT_PHASE_SHARE ("brief", share, rounds)
            spin_in_brief_process(rounds);
        exit(EXIT_SUCCESS);
    }
    ft_gate();
    ft_no_warm_up();
    for (int i = 0; i < FEWEST_CHILDREN || i * share < 1; i++) {
        pid_t child = ft_fork("child");
        if (child == 0)
            ft_exec(ft_part("brief"), "brief");
        ft_reap(child);
    }
    FT_PHASE ("long", rounds)
        spin_in_long_process(rounds);
    ft_finish();
}
