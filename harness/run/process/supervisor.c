#include "harness/run/process/supervisor.h"

#include "harness/run/process/procfs.h"

#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/time.h>
#include <sys/timerfd.h>
#include <sys/wait.h>
#include <unistd.h>

// A process that SIGKILL has not ended by then is stuck in the kernel.
enum {
    KILL_PATIENCE_US = 20 * G_USEC_PER_SEC
};

typedef struct {
    int fd;
    void (*readable)(void *data);
    void *data;
    bool is_timer;
} Watch;

struct Supervisor {
    int signal_fd;
    int interruption;
    GArray *watches;      // of Watch
    GHashTable *expected; // from a pid to its ChildEnd
    GArray *reaped;       // borrowed; may be NULL
};

// The limit belongs to the process, and so does the memory of what it was.
static struct rlimit original_file_limit;

// In system mode every case of a round is alive at once, with a few descriptors each.
static void raise_file_limit(void)
{
    if (original_file_limit.rlim_max == 0 && getrlimit(RLIMIT_NOFILE, &original_file_limit) == 0)
        setrlimit(RLIMIT_NOFILE,
                  &(struct rlimit){original_file_limit.rlim_max, original_file_limit.rlim_max});
}

Supervisor *supervisor_new(GError **error)
{
    sigset_t signals;
    sigemptyset(&signals);
    const int handled[] = {SIGCHLD, SIGINT, SIGTERM, SIGPIPE};
    for (size_t i = 0; i < G_N_ELEMENTS(handled); i++)
        sigaddset(&signals, handled[i]);
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) // as under nohup
        sigaddset(&signals, SIGHUP);
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &signals, NULL);

    int fd = signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
    if (fd < 0 || prctl(PR_SET_CHILD_SUBREAPER, 1) != 0) {
        error_system(error, "cannot watch child processes");
        return NULL;
    }
    raise_file_limit();
    Supervisor *supervisor = g_new0(Supervisor, 1);
    supervisor->signal_fd = fd;
    supervisor->watches = g_array_new(FALSE, FALSE, sizeof(Watch));
    supervisor->expected = g_hash_table_new(NULL, NULL);
    return supervisor;
}

void supervisor_free(Supervisor *supervisor)
{
    if (!supervisor)
        return;
    supervisor_end_all(supervisor);
    close(supervisor->signal_fd);
    g_array_unref(supervisor->watches);
    g_hash_table_unref(supervisor->expected);
    g_free(supervisor);
}

void supervisor_restore_defaults(void)
{
    // A shell starts a background job with SIGINT ignored, and a profiler would inherit that.
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    if (original_file_limit.rlim_max != 0)
        setrlimit(RLIMIT_NOFILE, &original_file_limit);
}

void supervisor_watch(Supervisor *supervisor, int fd, void (*readable)(void *data), void *data)
{
    Watch watch = {fd, readable, data, .is_timer = false};
    g_array_append_val(supervisor->watches, watch);
}

int supervisor_every(Supervisor *supervisor, unsigned interval_ms, void (*tick)(void *data),
                     void *data)
{
    Watch watch = {timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK), tick, data,
                   .is_timer = true};
    struct timespec interval = {interval_ms / 1000, interval_ms % 1000 * 1000000L};
    if (timerfd_settime(watch.fd, 0, &(struct itimerspec){interval, interval}, NULL) == 0)
        g_array_append_val(supervisor->watches, watch);
    return watch.fd;
}

static int find_watch(const Supervisor *supervisor, int fd)
{
    for (guint i = 0; i < supervisor->watches->len; i++)
        if (g_array_index(supervisor->watches, Watch, i).fd == fd)
            return (int)i;
    return -1;
}

void supervisor_unwatch(Supervisor *supervisor, int *fd)
{
    if (*fd < 0)
        return;
    int index = find_watch(supervisor, *fd);
    if (index >= 0)
        g_array_remove_index(supervisor->watches, index);
    close(*fd);
    *fd = -1;
}

void supervisor_expect(Supervisor *supervisor, pid_t child, ChildEnd *end)
{
    g_hash_table_insert(supervisor->expected, GINT_TO_POINTER(child), end);
}

static gboolean is_this_end(gpointer pid, gpointer end, gpointer wanted)
{
    (void)pid;
    return end == wanted;
}

void supervisor_forget(Supervisor *supervisor, const ChildEnd *end)
{
    g_hash_table_foreach_remove(supervisor->expected, is_this_end, (gpointer)end);
}

void supervisor_list_reaped(Supervisor *supervisor, GArray *list)
{
    supervisor->reaped = list;
}

static void note_reaped(Supervisor *supervisor, pid_t child, const struct rusage *usage)
{
    struct timeval cpu;
    timeradd(&usage->ru_utime, &usage->ru_stime, &cpu);
    Reaped reaped = {child, (double)cpu.tv_sec + (double)cpu.tv_usec / G_USEC_PER_SEC,
                     1024.0 * (double)usage->ru_maxrss};
    if (supervisor->reaped)
        g_array_append_val(supervisor->reaped, reaped);
}

// Returns whether any child is left.
static bool take_signals_and_reap(Supervisor *supervisor)
{
    struct signalfd_siginfo received;
    while (read(supervisor->signal_fd, &received, sizeof received) > 0)
        if (received.ssi_signo != SIGCHLD && !supervisor->interruption)
            supervisor->interruption = (int)received.ssi_signo;

    int status;
    pid_t child;
    struct rusage usage;
    while ((child = wait4(-1, &status, WNOHANG | __WALL, &usage)) > 0) {
        note_reaped(supervisor, child, &usage);
        ChildEnd *end = g_hash_table_lookup(supervisor->expected, GINT_TO_POINTER(child));
        if (end)
            *end = (ChildEnd){.ended = true, .status = status};
        g_hash_table_remove(supervisor->expected, GINT_TO_POINTER(child));
    }
    return child == 0;
}

static int timeout_ms_until(int64_t deadline_us)
{
    if (deadline_us == NO_DEADLINE)
        return -1;
    return (int)CLAMP((deadline_us - g_get_monotonic_time() + 999) / 1000, 0, G_MAXINT);
}

bool supervisor_wait(Supervisor *supervisor, int64_t deadline_us)
{
    guint count = supervisor->watches->len;
    g_autofree struct pollfd *fds = g_new0(struct pollfd, count + 1);
    for (guint i = 0; i < count; i++)
        fds[i] = (struct pollfd){g_array_index(supervisor->watches, Watch, i).fd, POLLIN, 0};
    fds[count] = (struct pollfd){supervisor->signal_fd, POLLIN, 0};
    poll(fds, count + 1, timeout_ms_until(deadline_us));

    for (guint i = 0; i < count; i++) {
        // Looked up anew, because an earlier callback may have removed it.
        int index = fds[i].revents ? find_watch(supervisor, fds[i].fd) : -1;
        if (index >= 0) {
            Watch watch = g_array_index(supervisor->watches, Watch, index);
            uint64_t ticks;
            if (!watch.is_timer || read(watch.fd, &ticks, sizeof ticks) > 0)
                watch.readable(watch.data);
        }
    }
    if (fds[count].revents)
        take_signals_and_reap(supervisor);
    return !supervisor->interruption;
}

int supervisor_interruption(const Supervisor *supervisor)
{
    return supervisor->interruption;
}

unsigned supervisor_end_all(Supervisor *supervisor)
{
    // Only children are killed, since their pids cannot be reused before we reap them. Each death
    // makes the next generation our children.
    g_autoptr(GHashTable) killed = g_hash_table_new(NULL, NULL);
    int64_t give_up_us = g_get_monotonic_time() + KILL_PATIENCE_US;
    while (take_signals_and_reap(supervisor) && g_get_monotonic_time() < give_up_us) {
        g_autoptr(GArray) children = procfs_children();
        for (guint i = 0; i < children->len; i++) {
            pid_t child = g_array_index(children, pid_t, i);
            kill(child, SIGKILL);
            g_hash_table_add(killed, GINT_TO_POINTER(child));
        }
        // The death of a child that is being traced is told to its tracer, not to us.
        poll(&(struct pollfd){supervisor->signal_fd, POLLIN, 0}, 1, 100);
    }
    return g_hash_table_size(killed);
}
