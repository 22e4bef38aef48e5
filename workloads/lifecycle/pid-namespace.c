// A child spins in a new pid namespace, where it is process 1, as in a container. The profiler is
// outside. One that mixes the two numberings looks the mappings of the wrong process up, or files
// the samples under a pid that means something else where it runs.
#include <flametest/workload.h>

#include <sched.h>
#include <unistd.h>

FT_SPINNER(spin_in_pid_namespace)

static FT_FRAME void work_as_process_one(void)
{
    FT_PROVE(getpid() == 1, "the child is not in a new pid namespace");
    ft_process_add("inside", 1); // samples under this pid are ours too, only filed wrongly
    FT_PHASE ("contained", rounds)
        spin_in_pid_namespace(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    if (unshare(CLONE_NEWPID) != 0 && unshare(CLONE_NEWUSER | CLONE_NEWPID) != 0)
        ft_skip("cannot make a pid namespace: %s", strerror(errno));
    if (ft_fork("contained") == 0)
        work_as_process_one();
    ft_finish();
}
