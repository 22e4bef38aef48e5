// The program starts children by posix_spawn, vfork and fork, and waits for any child until none is
// left, as make and shells do. A helper process of the profiler's must not be among them, and the
// profiler must not collect the program's.
#include "statuses.h"

#include <signal.h>
#include <spawn.h>

enum {
    CHILDREN = 9,
    OWN_STATUS = 7
};

// With no environment, so that a preloaded profiler does not start in each.
static char *const command[] = {"/bin/sh", "-c", "exit 7", NULL}, *const no_environment[] = {NULL};
static volatile sig_atomic_t notices;

FT_SPINNER(spin_between_children)
FT_SPINNER(spin_after_waiting)

static pid_t by_posix_spawn(void)
{
    pid_t child;
    int error = posix_spawn(&child, command[0], NULL, NULL, command, no_environment);
    if (error)
        ft_harmed("posix_spawn failed: %s", strerror(error));
    return child;
}

static pid_t by_vfork(void)
{
    pid_t child = vfork(); // NOLINT(clang-analyzer-security.insecureAPI.vfork)
    if (child == 0) {
        execve(command[0], command, no_environment);
        _exit(1);
    }
    FT_CHECK(child > 0);
    return child;
}

static pid_t by_fork(void)
{
    pid_t child = fork_unwatched();
    if (child == 0)
        _exit(OWN_STATUS);
    return child;
}

static void on_sigchld(int number)
{
    (void)number;
    notices++;
}

static void wait_for_each(const pid_t *children)
{
    for (int left = CHILDREN; left > 0;) {
        int status, index = 0;
        pid_t ended = wait(&status);
        if (ended < 0 && errno == EINTR)
            continue;
        if (ended < 0)
            ft_harmed("the status of a child was lost: %s", strerror(errno));
        while (index < CHILDREN && children[index] != ended)
            index++;
        if (index < CHILDREN && (!WIFEXITED(status) || WEXITSTATUS(status) != OWN_STATUS))
            ft_harmed("a child ended with the wait status %#x, not with exit 7", status);
        ft_fact("foreign_children", index == CHILDREN);
        left -= index < CHILDREN;
    }
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    FT_CHECK(signal(SIGCHLD, on_sigchld) != SIG_ERR);
    ft_gate();
    pid_t (*const starters[])(void) = {by_posix_spawn, by_vfork, by_fork};
    pid_t children[CHILDREN];
    for (int i = 0; i < CHILDREN; i++) {
        children[i] = starters[i % 3]();
        FT_PHASE_SHARE ("starting", 0.02, rounds)
            spin_between_children(rounds);
    }
    wait_for_each(children);
    FT_PHASE ("ordinary", rounds)
        spin_after_waiting(rounds);
    // Without WNOHANG, this is where the program would wait for ever.
    ft_fact("foreign_children", waitpid(-1, NULL, WNOHANG) >= 0);
    ft_fact("sigchld_notices", notices);
    ft_finish();
}
