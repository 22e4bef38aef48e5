#include "harness/run/process/confinement.h"

#include "harness/model/exit_code.h"
#include "harness/run/process/private_tmp.h"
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

// A sample that is taken as a process exits may have no pid, or a wrong one.
static const double most_stray_samples = 10;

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
    // This stays open. If we were the last in our mount namespace, its mounts would go, and
    // /proc/self/exe would lose the part of its path that leads to its mount.
    if (open("/proc/self/ns/mnt", O_RDONLY | O_CLOEXEC) < 0)
        return error_system(error, "cannot open its mount namespace");
    if (unshare(CLONE_NEWNS | CLONE_NEWNET) != 0)
        return error_system(error, "cannot make mount and network namespaces");
    if (mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) != 0)
        return error_system(error, "cannot keep the run's mounts from the machine");
    return mount_tracefs(error) && bring_loopback_up(error) &&
           (confinement != CONFINE_NAMESPACES || become_first_process(error));
}

// A whole machine that is there for testing serves as the guest.
static Confinement asked_for(const Adapter *adapter)
{
    return adapter->has_whole_machine && adapter->confinement == CONFINE_GUEST
               ? CONFINE_NETWORK
               : adapter->confinement;
}

static bool refuse(const Adapter *adapter, Confinement confinement, const char *problem,
                   GError **error)
{
    bool is_asked_for = confinement == asked_for(adapter);
    return error_input(error,
                       "%s, but flametest %s.\nRun as root; a container needs CAP_SYS_ADMIN and "
                       "CAP_NET_ADMIN too.%s",
                       is_asked_for ? "The adapter asks for the run to be confined"
                                    : "A profiler in system mode must be confined",
                       problem,
                       is_asked_for ? ""
                                    : " Or pass --whole-machine, which lets it record every "
                                      "process here and use the network.");
}

// A child tries it, since there is no way back out of a namespace.
static bool try_entering(const Adapter *adapter, Confinement confinement, GError **error)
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
    return !*problem || refuse(adapter, confinement, problem, error);
}

// An adapter can ask for less only if it tells the profiler which processes to sample.
Confinement confinement_needed(const Adapter *adapter, unsigned modes)
{
    bool is_aimed =
        adapter->states_confinement && placeholders_use(adapter->system, PLACEHOLDER_CGROUP);
    return modes != MODE_SYSTEM || adapter->has_whole_machine || is_aimed
               ? asked_for(adapter)
               : MAX(adapter->confinement, CONFINE_NAMESPACES);
}

static bool check(const Adapter *adapter, Confinement needed, GError **error)
{
    if (needed == CONFINE_GUEST)
        return error_input(error,
                           "%s records every process of the machine, and cannot be confined.\nRun "
                           "it in a guest with `make vm`, or pass --whole-machine if this machine "
                           "is there for testing.",
                           adapter->name);
    return needed <= entered || try_entering(adapter, needed, error);
}

static bool enter_at_least(Confinement needed, GError **error)
{
    if (needed > entered && !enter(needed, error))
        return false;
    entered = MAX(entered, needed);
    return true;
}

bool confinement_check(const Adapter *adapter, GError **error)
{
    return check(adapter, confinement_needed(adapter, adapter_modes(adapter)), error);
}

bool confinement_enter(const Adapter *adapter, GError **error)
{
    Confinement needed = confinement_needed(adapter, adapter_modes(adapter));
    return !check(adapter, needed, NULL) || enter_at_least(needed, error);
}

bool confinement_enter_worker(const Adapter *adapter, Mode mode, GError **error)
{
    // A copy of an agent must see neither the workloads of the others nor their ports.
    if (mode == MODE_SYSTEM && adapter->runs_side_by_side)
        entered = CONFINE_NOTHING;
    Confinement needed = confinement_needed(adapter, mode);
    return check(adapter, needed, error) && enter_at_least(needed, error) &&
           (entered == CONFINE_NOTHING || private_tmp_enter(error));
}

// The last field is the newest pid of the reader's namespace.
static int64_t newest_pid(void)
{
    g_autofree char *text = NULL;
    const char *last =
        g_file_get_contents("/proc/loadavg", &text, NULL, NULL) ? strrchr(text, ' ') : NULL;
    return last ? g_ascii_strtoll(last, NULL, 10) : INT64_MAX;
}

// The kernel gives a task of another namespace the pid 0, as it does the idle task.
static bool is_outside(const Stack *stack, int64_t newest)
{
    for (uint32_t i = 0; stack->pid == 0 && i < stack->depth; i++)
        if (!(stack->frames[i]->flags & (FRAME_KERNEL | FRAME_ERROR)))
            return true;
    return stack->pid > newest;
}

bool confinement_check_profile(const Adapter *adapter, Mode mode, const Profile *profile,
                               GError **error)
{
    if (confinement_needed(adapter, mode) == asked_for(adapter) ||
        !(profile->carries & CARRIES_PIDS))
        return true;
    int64_t newest = newest_pid();
    double outside = 0;
    for (guint i = 0; i < profile->stacks->len; i++) {
        const Stack *stack = profile->stacks->pdata[i];
        outside += is_outside(stack, newest) ? stack->count : 0;
    }
    return outside <= most_stray_samples ||
           error_input(error,
                       "%s sees past the pid namespace that confines it: %.0f of its samples have "
                       "pids from outside.\nGive it {cgroup} to sample, with `confine: network`; "
                       "or run it in a guest with `make vm`; or pass --whole-machine if this "
                       "machine is there for testing.",
                       adapter->name, outside);
}
