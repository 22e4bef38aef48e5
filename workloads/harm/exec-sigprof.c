// A profiled program spins, and then execs another with an empty environment, so that a preloaded
// profiler does not come along. The timer of setitimer does: it outlives exec, the handler does
// not, and the next SIGPROF kills the new program. Children do this, so that the parent can tell.
#include <flametest/workload.h>

#include <stdlib.h>
#include <unistd.h>

enum {
    CHILDREN = 3
};

FT_SPINNER(spin_around_exec)
FT_SPINNER(spin_after_children)

static void spin_for_some_samples(void)
{
    FT_PHASE_SHARE ("children", 0.05, rounds)
        spin_around_exec(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    if (ft_is("profiled")) {
        spin_for_some_samples();
        ft_exec_with(ft_program(), "bare", (char *[]){NULL});
    }
    if (ft_is("bare")) {
        spin_for_some_samples();
        exit(EXIT_SUCCESS);
    }
    ft_gate();
    ft_no_warm_up();
    for (int i = 0; i < CHILDREN; i++) {
        pid_t child = ft_fork("child");
        if (child == 0)
            ft_exec(ft_program(), "profiled"); // fork stopped the timer; this starts it again
        ft_reap(child);
    }
    FT_PHASE ("ordinary", rounds)
        spin_after_children(rounds);
    ft_finish();
}
