// A process works two pid namespaces below the profiler's, as in a container inside a container. It
// has three pids, and only one of them means anything where the profiler runs.
#include <flametest/workload.h>

#include <sched.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static int to_innermost[2];

FT_SPINNER(spin_two_levels_down)
FT_SPINNER(spin_in_warm_up)

static void enter_new_pid_namespace(void)
{
    if (unshare(CLONE_NEWPID) != 0 && unshare(CLONE_NEWUSER | CLONE_NEWPID) != 0)
        ft_skip("cannot make a pid namespace: %s", strerror(errno));
}

static bool await_byte(int link)
{
    char byte;
    return TEMP_FAILURE_RETRY(read(link, &byte, 1)) == 1;
}

// /proc still belongs to the outermost of the three namespaces.
static FT_FRAME void work_as_innermost(void)
{
    char outer_pid[16] = "";
    FT_CHECK(readlink("/proc/self", outer_pid, sizeof outer_pid - 1) > 0);
    FT_PROVE(getpid() == 1, "the process is not in a new pid namespace");
    ft_process_add("innermost", (pid_t)strtol(outer_pid, NULL, 10));
    ft_warm_up(NULL, spin_in_warm_up);
    FT_PHASE ("nested", rounds)
        spin_two_levels_down(rounds);
    FT_CHECK(write(to_innermost[1], "", 1) == 1);
    await_byte(to_innermost[1]);
    exit(0);
}

static void release_innermost(void)
{
    close(to_innermost[0]);
    TEMP_FAILURE_RETRY(wait(NULL));
}

// Not by ft_fork, which would enter the child's pid at this level in the truth.
static void work_as_middle(void)
{
    enter_new_pid_namespace();
    FT_CHECK(socketpair(AF_UNIX, SOCK_STREAM, 0, to_innermost) == 0);
    pid_t child = fork();
    FT_CHECK(child >= 0);
    close(to_innermost[child == 0 ? 0 : 1]);
    if (child == 0)
        work_as_innermost();
    if (!await_byte(to_innermost[0]))
        ft_harmed("the innermost process died");
    atexit(release_innermost);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    enter_new_pid_namespace();
    if (ft_fork("middle") == 0)
        work_as_middle();
    ft_finish();
}
