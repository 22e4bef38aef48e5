#include "harness/run/confinement.h"

#include "harness/model/exit_code.h"
#include "lib/files.h"

#include <fcntl.h>
#include <net/if.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

// Namespaces belong to the process, and so does the memory of having entered them.
static Confinement entered = CONFINE_NOTHING;

static _Noreturn void relay_signals_to(pid_t child, const sigset_t *signals)
{
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        int number = sigwaitinfo(signals, NULL);
        if (number > 0 && number != SIGCHLD)
            kill(child, number);
    }
    _exit(WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_SIGNAL_BASE + WTERMSIG(status));
}

// Only a child can be in a new pid namespace. When it ends, the kernel kills all the rest in there.
static bool become_first_process(GError **error)
{
    if (unshare(CLONE_NEWPID) != 0)
        return error_system(error, "cannot make a pid namespace");
    sigset_t relayed, before;
    sigemptyset(&relayed);
    const int numbers[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        sigaddset(&relayed, numbers[i]);
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &relayed, &before);
    fflush(NULL);
    pid_t child = fork();
    if (child > 0)
        relay_signals_to(child, &relayed);
    sigprocmask(SIG_SETMASK, &before, NULL);
    if (child < 0)
        return error_system(error, "cannot start a process in the pid namespace");
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    return mount("proc", "/proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, NULL) == 0 ||
           error_system(error, "cannot mount /proc for the pid namespace");
}

static bool mount_tracefs(GError **error)
{
    if (access("/sys/kernel/tracing/events", F_OK) != 0 &&
        mount("tracefs", "/sys/kernel/tracing", "tracefs", 0, NULL) != 0)
        return error_system(error, "cannot mount tracefs on /sys/kernel/tracing");
    // Some profilers still look for it under debugfs, which a kernel need not have.
    if (access("/sys/kernel/debug/tracing", F_OK) != 0)
        mount("debugfs", "/sys/kernel/debug", "debugfs", 0, NULL);
    return true;
}

static bool bring_loopback_up(GError **error)
{
    int fd = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    struct ifreq request = {.ifr_name = "lo", .ifr_flags = IFF_UP};
    bool is_up = (fd >= 0 && ioctl(fd, SIOCSIFFLAGS, &request) == 0) ||
                 error_system(error, "cannot bring the loopback interface up");
    if (fd >= 0)
        close(fd);
    return is_up;
}

static bool enter(Confinement confinement, GError **error)
{
    if (unshare(CLONE_NEWNS | CLONE_NEWNET) != 0)
        return error_system(error, "cannot make mount and network namespaces");
    if (mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) != 0)
        return error_system(error, "cannot keep the run's mounts from the machine");
    return mount_tracefs(error) && bring_loopback_up(error) &&
           (confinement != CONFINE_NAMESPACES || become_first_process(error));
}

// A child tries it, since there is no way back out of a namespace.
static bool try_entering(Confinement confinement, GError **error)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return error_system(error, "cannot make a pipe");
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        GError *cause = NULL;
        if (!enter(confinement, &cause))
            files_write_all(ends[1], cause->message, strlen(cause->message));
        _exit(EXIT_SUCCESS);
    }
    close(ends[1]);
    char problem[256] = "";
    bool was_tried = child > 0 && read(ends[0], problem, sizeof problem - 1) >= 0;
    close(ends[0]);
    if (!was_tried)
        return error_system(error, "cannot try the namespaces out");
    waitpid(child, NULL, 0);
    return !*problem ||
           error_input(error,
                       "The adapter asks for the run to be confined, but flametest %s.\nRun as "
                       "root; a container needs CAP_SYS_ADMIN and CAP_NET_ADMIN too.",
                       problem);
}

bool confinement_check(const Adapter *adapter, GError **error)
{
    if (adapter->confinement == CONFINE_GUEST)
        return error_input(error,
                           "%s records every process of the machine, and cannot be confined.\nRun "
                           "it in a guest with `make vm`, or pass --whole-machine if this machine "
                           "is there for testing.",
                           adapter->name);
    if (adapter->confinement == entered || adapter->confinement == CONFINE_NOTHING)
        return true;
    return try_entering(adapter->confinement, error);
}

bool confinement_enter(const Adapter *adapter, GError **error)
{
    if (adapter->confinement == CONFINE_NOTHING || !confinement_check(adapter, NULL))
        return true;
    if (!enter(adapter->confinement, error))
        return false;
    entered = adapter->confinement;
    return true;
}
