// Process 1 of a new pid namespace spins and exits. That of the next one gets the same pid outside
// too, and execs a second program that spins at the same addresses (see twins.h). If the news of
// the exit goes to the wrong pid, the second gets the names of the first.
// build: -no-pie
// part second: -no-pie
#include "../lifecycle/twins.h"

#include <linux/sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static pid_t pids[2] = {1, 0}; // inside, and outside once that is known

static pid_t fork_into_namespace(void)
{
    struct clone_args arguments = {.flags = CLONE_NEWPID,
                                   .exit_signal = SIGCHLD,
                                   .set_tid = (uintptr_t)pids,
                                   .set_tid_size = pids[1] ? 2 : 1};
    long pid = syscall(SYS_clone3, &arguments, sizeof arguments);
    if (pid < 0)
        ft_skip("it takes root and Linux 5.5 to choose a namespace's pids: %s", strerror(errno));
    FT_PROVE(pid > 0 || getpid() == 1, "the child is not in a new pid namespace");
    return (pid_t)pid;
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    if (!ft_is("main"))
        run_second_twin();
    ft_gate();
    if ((pids[1] = ft_fork_with("first", fork_into_namespace)) == 0) {
        work_in_twin();
        exit(EXIT_SUCCESS);
    }
    ft_reap(pids[1]);
    pid_t again = ft_fork_with("second", fork_into_namespace);
    if (again == 0)
        exec_second_twin();
    FT_PROVE(again == pids[1], "the second child has another pid outside");
    ft_finish();
}
