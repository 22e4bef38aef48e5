#include "harness/run/workload/target.h"

#include "harness/run/process/job.h"
#include "harness/run/process/procfs.h"
#include "harness/run/process/watchdog.h"
#include "harness/run/workload/stall_watch.h"
#include "harness/suite/truth_file.h"
#include "lib/files.h"
#include "workloads/lib/flametest/protocol.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

// A working case reports progress every few tens of milliseconds.
static const Patience without_progress = {.idle_seconds = 3, .busy_seconds = 5};

// One that does make progress has a minute, and this many times the length of a phase.
enum {
    CRAWL_BASE_MS = 60000,
    CRAWL_FACTOR = 200
};

enum {
    EARLY_WARM_UP_SAMPLES = 10
};

struct Target {
    Supervisor *supervisor;
    const Task *task;
    const RunSettings *settings;
    unsigned cpu_ms;
    char *folder; // for what is kept: the truth and the log
    char *temp;
    GStrv command;
    GStrv environment; // NULL for ours

    Child *child;       // NULL if the profiler starts it
    pid_t pid, session; // 0 until they are known
    int gate_out, gate_in, progress_file, pid_fd;
    WorkloadStage stage;
    WorkloadStage last_stage; // where it was when it went
    long checkpoint;
    FtProgress progress;
    StallWatch *stall_watch; // while it works
    Stall stall;
    int64_t released_us, working_us;
    Watchdog watchdog;
    char *hang; // how it hung; else NULL

    Truth *truth;
    GError *truth_error;
    char *last_lines;
};

GStrv target_plain_command(const Task *task, const RunSettings *settings, unsigned cpu_ms,
                           const char *folder)
{
    g_autofree char *cpu = g_strdup_printf("%u", cpu_ms);
    g_autofree char *warmup =
        g_strdup_printf("%u", adapter_warmup_ms(settings->adapter, task->entry->expectation));
    Sampling sampling = task_sampling(task, settings);
    g_autofree char *hz = g_strdup_printf("%.0f", sampling_hz(&sampling));
    g_autofree char *seed = g_strdup_printf("%" G_GUINT64_FORMAT, task_seed(task, settings));
    g_autofree char *truth = g_build_filename(folder, "truth.json", NULL);
    return g_strdupv((char *[]){task->entry->program, FT_OPTION_CPU_MS, cpu, FT_OPTION_WARMUP_MS,
                                warmup, FT_OPTION_HZ, hz, FT_OPTION_SEED, seed, FT_OPTION_TRUTH,
                                truth, NULL});
}

static void end_stall_watch(Target *target)
{
    if (target->stall_watch)
        target->stall = stall_watch_read(target->stall_watch);
    g_clear_pointer(&target->stall_watch, stall_watch_free);
}

static void note_end_of_work(Target *target)
{
    if (target->stage == STAGE_WORKING)
        target->working_us = g_get_monotonic_time() - target->released_us;
}

static void mark_gone(Target *target)
{
    end_stall_watch(target);
    note_end_of_work(target);
    if (target->stage != STAGE_GONE)
        target->last_stage = target->stage;
    target->stage = STAGE_GONE;
}

static void on_exit_seen(void *data)
{
    Target *target = data;
    supervisor_unwatch(target->supervisor, &target->pid_fd);
    mark_gone(target);
}

// A workload that the profiler started is not our child, so a pidfd tells of its end.
static void follow_launched_process(Target *target, pid_t own_pid)
{
    target->pid = procfs_find_descendant(own_pid);
    if (target->pid == 0)
        return;
    target->session = getsid(target->pid);
    target->pid_fd = (int)syscall(SYS_pidfd_open, target->pid, 0);
    if (target->pid_fd >= 0)
        supervisor_watch(target->supervisor, target->pid_fd, on_exit_seen, target);
}

static void on_gate_message(void *data)
{
    Target *target = data;
    char message[64] = "";
    if (read(target->gate_out, message, sizeof message - 1) <= 0)
        return;
    if (target->stage == STAGE_STARTING && g_str_has_prefix(message, FT_GATE_ATTACH " ")) {
        target->stage = STAGE_AT_ATTACH_GATE;
        if (!target->child)
            follow_launched_process(target,
                                    (pid_t)strtol(message + strlen(FT_GATE_ATTACH " "), NULL, 10));
    } else if (target->stage == STAGE_WORKING &&
               g_str_has_prefix(message, FT_GATE_CHECKPOINT " ")) {
        target->checkpoint = labs(strtol(message + strlen(FT_GATE_CHECKPOINT " "), NULL, 10));
    } else if (target->stage == STAGE_WORKING && g_str_has_prefix(message, FT_GATE_END " ")) {
        note_end_of_work(target);
        target->stage = STAGE_AT_END_GATE;
        end_stall_watch(target);
    }
}

// Opens the file that a flag names, for reading and writing: so a FIFO never blocks or ends.
static int add_channel(Target *target, GStrvBuilder *command, const char *flag, mode_t type,
                       GError **error)
{
    g_autofree char *path = g_build_filename(target->temp, flag + strlen("--"), NULL);
    g_strv_builder_add_many(command, flag, path, NULL);
    int fd = mknod(path, type | 0600, 0) == 0 ? open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC) : -1;
    if (fd < 0 && !*error)
        error_system(error, "cannot make %s", path);
    return fd;
}

static bool make_files(Target *target, GStrvBuilder *command, GError **error)
{
    if (g_mkdir_with_parents(target->folder, 0777) != 0)
        return error_system(error, "cannot make %s", target->folder);
    if (!g_mkdtemp(target->temp))
        return error_system(error, "cannot make %s", target->temp);
    g_autofree char *scratch = g_build_filename(target->temp, "scratch", NULL);
    g_strv_builder_add_many(command, FT_OPTION_SCRATCH, scratch, NULL);
    target->gate_out = add_channel(target, command, FT_OPTION_GATE_OUT, S_IFIFO, error);
    target->gate_in = add_channel(target, command, FT_OPTION_GATE_IN, S_IFIFO, error);
    target->progress_file = add_channel(target, command, FT_OPTION_PROGRESS, S_IFREG, error);
    return !*error;
}

Target *target_new(Supervisor *supervisor, const Task *task, const RunSettings *settings,
                   unsigned cpu_ms, const char *folder, const char *temp, GError **error)
{
    Target *target = g_new0(Target, 1);
    target->supervisor = supervisor;
    target->checkpoint = NO_CHECKPOINT;
    target->task = task;
    target->settings = settings;
    target->cpu_ms = cpu_ms;
    target->folder = g_strdup(folder);
    target->temp = g_build_filename(temp, "workload-XXXXXX", NULL);
    target->gate_out = target->gate_in = target->progress_file = target->pid_fd = -1;
    watchdog_start(&target->watchdog, without_progress, target->settings->timeout_factor);

    g_auto(GStrv) plain = target_plain_command(task, settings, cpu_ms, folder);
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_addv(command, (const char **)plain);
    if (!make_files(target, command, error)) {
        target_free(target);
        return NULL;
    }
    target->command = g_strv_builder_end(command);
    supervisor_watch(supervisor, target->gate_out, on_gate_message, target);
    return target;
}

void target_warm_up_early(Target *target)
{
    if (!target->task->entry->expectation->runtime->warms_up_early)
        return;
    double period_ms = task_sampling(target->task, target->settings).period / 1e6;
    g_autofree char *early_ms =
        g_strdup_printf("%u", (unsigned)(EARLY_WARM_UP_SAMPLES * period_ms) + 1);
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_addv(command, (const char **)target->command);
    g_strv_builder_add_many(command, FT_OPTION_EARLY_WARMUP_MS, early_ms, NULL);
    g_strfreev(target->command);
    target->command = g_strv_builder_end(command);
}

Target *target_new_solo(const Target *first, const char *temp, GError **error)
{
    g_autofree char *folder = g_build_filename(first->folder, "no-profiler", NULL);
    return target_new(first->supervisor, first->task, first->settings, first->cpu_ms, folder, temp,
                      error);
}

// A link named leftover-N stands for a file that the workload had to make elsewhere.
static void remove_leftovers(const Target *target)
{
    g_auto(GStrv) links = files_glob(target->temp, "scratch/" FT_LEFTOVER_PREFIX "*");
    for (char **link = links; *link; link++) {
        g_autofree char *path = g_file_read_link(*link, NULL);
        if (path)
            unlink(path);
    }
}

void target_free(Target *target)
{
    if (!target)
        return;
    int *fds[] = {&target->gate_out, &target->gate_in, &target->progress_file, &target->pid_fd};
    for (size_t i = 0; i < G_N_ELEMENTS(fds); i++)
        supervisor_unwatch(target->supervisor, fds[i]);
    stall_watch_free(target->stall_watch);
    child_free(target->child);
    remove_leftovers(target);
    files_remove_tree(target->temp, NULL);
    g_strfreev(target->command);
    g_strfreev(target->environment);
    g_free(target->folder);
    g_free(target->temp);
    g_free(target->hang);
    g_free(target->last_lines);
    truth_free(target->truth);
    g_clear_error(&target->truth_error);
    g_free(target);
}

void target_set_environment(Target *target, GStrv environment)
{
    g_strfreev(target->environment);
    target->environment = g_strdupv(environment);
}

bool target_start(Target *target, const char *cgroup, GError **error)
{
    g_autofree char *log = g_build_filename(target->folder, "workload.log", NULL);
    ChildSpec spec = {target->command, target->environment, .log_path = log, .cgroup = cgroup};
    target->child = child_start(target->supervisor, &spec, error);
    if (target->child)
        target->pid = target->session = child_pid(target->child);
    return target->child != NULL;
}

void target_release(Target *target)
{
    if (target->checkpoint != NO_CHECKPOINT)
        files_write_all(target->gate_in, "\n", 1);
    target->checkpoint = NO_CHECKPOINT;
    if (target->stage != STAGE_AT_ATTACH_GATE && target->stage != STAGE_AT_END_GATE)
        return;
    if (++target->stage == STAGE_WORKING)
        target->stall_watch = stall_watch_start(target->supervisor);
    target->released_us = g_get_monotonic_time();
    watchdog_start(&target->watchdog, without_progress, target->settings->timeout_factor);
    files_write_all(target->gate_in, "\n", 1);
}

static void target_kill(Target *target)
{
    if (target->child)
        child_signal(target->child, SIGKILL);
    else if (target->pid_fd >= 0)
        syscall(SYS_pidfd_send_signal, target->pid_fd, SIGKILL, NULL, 0);
    mark_gone(target);
}

static bool has_progressed(Target *target)
{
    FtProgress before = target->progress;
    return pread(target->progress_file, &target->progress, sizeof before, 0) == sizeof before &&
           target->progress != before;
}

static bool is_overdue(const Target *target, double seconds)
{
    const RunSettings *settings = target->settings;
    double work_ms =
        target->cpu_ms + adapter_warmup_ms(settings->adapter, target->task->entry->expectation);
    double limit = (CRAWL_BASE_MS + CRAWL_FACTOR * work_ms) / 1000 * settings->timeout_factor;
    if (target->stage != STAGE_WORKING || limit == 0 || seconds <= limit)
        return false;
    Stall stall = stall_watch_read(target->stall_watch);
    return seconds - stall.paused_seconds - stall.stolen_seconds - stall.throttled_seconds > limit;
}

// How it hangs, or NULL.
static char *find_hang(Target *target)
{
    double seconds = (double)(g_get_monotonic_time() - target->released_us) / G_USEC_PER_SEC;
    if (is_overdue(target, seconds))
        return g_strdup_printf("it crawled, and was not done after %.0f s", seconds);
    if (has_progressed(target)) {
        watchdog_start(&target->watchdog, without_progress, target->settings->timeout_factor);
        return NULL;
    }
    WatchVerdict verdict = watchdog_look(&target->watchdog, target->session);
    if (target->watchdog.idle_seconds > 0 && target->stage == STAGE_WORKING)
        job_lend();
    if (verdict == WATCH_FINE)
        return NULL;
    g_autofree char *how = watchdog_describe(&target->watchdog, verdict);
    return g_strdup_printf("%s with no progress", how);
}

int64_t target_update(Target *target)
{
    if (target->child && child_has_ended(target->child))
        mark_gone(target);
    // Before a launched workload's first gate and after its last, the profiler's limits hold: a
    // profiler that is a library starts up and writes its profile then.
    bool watched =
        target->stage == STAGE_WORKING ||
        (target->child && (target->stage == STAGE_STARTING || target->stage == STAGE_EXITING));
    if (!watched)
        return NO_DEADLINE;
    if (g_get_monotonic_time() >= target->watchdog.next_look_us)
        target->hang = find_hang(target);
    if (target->hang)
        target_kill(target);
    return target->watchdog.next_look_us;
}

void target_abandon(Target *target)
{
    end_stall_watch(target);
    if (target->child) {
        child_abandon(target->child);
        target->last_lines = child_last_lines(target->child);
    }
    g_autofree char *path = g_build_filename(target->folder, "truth.json", NULL);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        target->truth = truth_load(path, &target->truth_error);
}

GStrv target_command(const Target *target)
{
    return target->command;
}

WorkloadEvents target_events(const Target *target)
{
    const Child *child = target->child;
    return (WorkloadEvents){
        .is_gone = target->stage == STAGE_GONE,
        .last_stage = target->last_stage,
        .is_our_child = child != NULL,
        .bad_end = child && !child_succeeded(child) ? child_end(child) : NULL,
        .hang = target->hang,
        .last_lines = target->last_lines,
        .truth_error = target->truth_error ? target->truth_error->message : NULL,
    };
}

Stall target_stall(const Target *target)
{
    return target->stall;
}

const Truth *target_truth(const Target *target)
{
    return target->truth;
}

int64_t target_working_us(const Target *target)
{
    return target->working_us;
}

long target_checkpoint(const Target *target)
{
    return target->checkpoint;
}

CostCase target_cost_case(const Target *target)
{
    return target->task->entry->expectation->cost;
}

const char *target_mark(const Target *target)
{
    return strrchr(target->temp, '/');
}

WorkloadStage target_stage(const Target *target)
{
    return target->stage;
}

pid_t target_pid(const Target *target)
{
    return target->pid;
}

bool target_is_followed(const Target *target)
{
    return target->pid_fd >= 0 || target->stage == STAGE_GONE;
}
