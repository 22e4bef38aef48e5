// Hundreds of children run in turn, as in a build: each execs, works for a millisecond and exits.
// A profiler that keeps a descriptor or the state of each process grows without end.
// The children are static, so that what a profiler may fairly keep of each is small.
// part brief: -fno-pie -static
#include "churn.h"

#include <stdlib.h>

enum {
    CHILDREN = 240
};

FT_SPINNER(spin_in_child)
FT_SPINNER(spin_after_churn)

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    if (ft_is("brief")) {
        FT_PHASE_SHARE ("children", lifetime_share(), rounds)
            spin_in_child(rounds);
        exit(EXIT_SUCCESS);
    }
    const char *brief = ft_part("brief");
    ft_gate();
    ft_no_warm_up();
    int stretch = churn_stretch(CHILDREN);
    for (int done = 1; done <= STRETCHES * stretch; done++) {
        pid_t child = ft_fork("child");
        if (child == 0)
            ft_exec(brief, "brief");
        ft_reap(child);
        if (done % stretch == 0)
            ft_checkpoint(done);
    }
    FT_PHASE ("afterwards", rounds)
        spin_after_churn(rounds);
    ft_finish();
}
