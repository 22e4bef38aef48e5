// A child spins and exits. The next child is given its pid, and execs a second program that spins
// at the very same addresses (see twins.h). A profiler that knows a process by its pid alone gives
// the second the names of the first.
// build: -no-pie
// part second: -no-pie
#include "twins.h"

#include <linux/sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

static pid_t first_pid;

static pid_t fork_with_first_pid(void)
{
    struct clone_args arguments = {
        .exit_signal = SIGCHLD, .set_tid = (uintptr_t)&first_pid, .set_tid_size = 1};
    pid_t pid = (pid_t)syscall(SYS_clone3, &arguments, sizeof arguments);
    if (pid < 0)
        ft_skip("choosing a pid takes root and Linux 5.5: clone3: %s", strerror(errno));
    return pid;
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    if (!ft_is("main"))
        run_second_twin();
    ft_gate();
    if ((first_pid = ft_fork("first")) == 0) {
        FT_CHECK(prctl(PR_SET_NAME, "first-owner") == 0);
        work_in_twin();
        exit(EXIT_SUCCESS);
    }
    ft_reap(first_pid);
    pid_t second_pid = ft_fork_with("second", fork_with_first_pid);
    if (second_pid == 0)
        exec_second_twin();
    FT_PROVE(second_pid == first_pid, "the second child has another pid");
    ft_finish();
}
