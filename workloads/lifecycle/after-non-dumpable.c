// A child that is not dumpable works, and a profiler may be refused when it looks into it. Then
// another child execs, and must be profiled as if the first had never been.
#include <flametest/workload.h>

#include <sys/prctl.h>
#include <unistd.h>

FT_SPINNER(spin_in_closed_child)
FT_SPINNER(spin_in_open_child)

// The child closes itself before its warm-up.
static pid_t fork_closed(void)
{
    pid_t pid = fork();
    if (pid == 0)
        FT_CHECK(prctl(PR_SET_DUMPABLE, 0) == 0);
    return pid;
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    if (ft_is("open")) {
        FT_PROVE(prctl(PR_GET_DUMPABLE) == 1, "the second child is not dumpable");
        FT_PHASE ("open", rounds)
            spin_in_open_child(rounds);
        ft_finish();
    }
    ft_gate();
    if (ft_fork_with("closed", fork_closed) == 0) {
        FT_PHASE_SHARE ("closed", 0.5, rounds)
            spin_in_closed_child(rounds);
        FT_PROVE(prctl(PR_GET_DUMPABLE) == 0, "the first child is dumpable");
        ft_finish();
    }
    ft_wait();
    ft_spawn("open", ft_program(), "open");
    ft_finish();
}
