#include "harness/run/workload/stall_watch.h"

#include "harness/run/process/cgroup.h"
#include "harness/run/process/procfs.h"

#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

// No counter tells of a pause, so we wake this often and see whether we come late.
enum {
    HEARTBEAT_MS = 25
};
static const double longest_ordinary_beat_seconds = 2 * HEARTBEAT_MS / 1000.0;

enum {
    STEAL_COLUMN = 8
};

struct StallWatch {
    Supervisor *supervisor;
    int heartbeat;
    double started, last_beat; // by a clock that runs on while the machine is suspended
    double last_queued_seconds, paused_seconds;
    GArray *first_steal;
    Stall first_throttling;
};

static char *read_or_empty(const char *path)
{
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

GArray *stall_parse_steal(const char *text)
{
    GArray *steal = g_array_new(FALSE, FALSE, sizeof(double));
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    for (char **line = lines; *line; line++) {
        if (!g_str_has_prefix(*line, "cpu") || !g_ascii_isdigit((*line)[strlen("cpu")]))
            continue;
        g_auto(GStrv) columns = g_strsplit(*line, " ", 0);
        double ticks =
            g_strv_length(columns) > STEAL_COLUMN ? g_ascii_strtod(columns[STEAL_COLUMN], NULL) : 0;
        double seconds = ticks / (double)sysconf(_SC_CLK_TCK);
        g_array_append_val(steal, seconds);
    }
    return steal;
}

static GArray *read_steal(void)
{
    g_autofree char *text = read_or_empty("/proc/stat");
    return stall_parse_steal(text);
}

void stall_add_throttling(Stall *stall, const char *text)
{
    stall->throttlings += procfs_number(text, "nr_throttled");
    stall->throttled_seconds +=
        procfs_number(text, "throttled_usec") / 1e6 + procfs_number(text, "throttled_time") / 1e9;
}

static Stall read_throttling(void)
{
    Stall stall = {0};
    g_auto(GStrv) folders = cgroup_cpu_folders();
    for (char **folder = folders; *folder; folder++) {
        g_autofree char *path = g_build_filename(*folder, "cpu.stat", NULL);
        g_autofree char *text = read_or_empty(path);
        stall_add_throttling(&stall, text);
    }
    return stall;
}

double stall_perf_rate_limit(void)
{
    g_autofree char *text = read_or_empty("/proc/sys/kernel/perf_event_max_sample_rate");
    return g_ascii_strtod(text, NULL);
}

static double boot_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_BOOTTIME, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

// Coming late because we had to wait for a processor is no pause.
static void beat(void *data)
{
    StallWatch *watch = data;
    double now = boot_seconds(), queued = procfs_own_queued_seconds();
    double away = now - watch->last_beat - (queued - watch->last_queued_seconds);
    if (away > longest_ordinary_beat_seconds)
        watch->paused_seconds += away;
    watch->last_beat = now;
    watch->last_queued_seconds = queued;
}

StallWatch *stall_watch_start(Supervisor *supervisor)
{
    StallWatch *watch = g_new0(StallWatch, 1);
    watch->supervisor = supervisor;
    watch->first_steal = read_steal();
    watch->first_throttling = read_throttling();
    watch->started = watch->last_beat = boot_seconds();
    watch->last_queued_seconds = procfs_own_queued_seconds();
    watch->heartbeat = supervisor_every(supervisor, HEARTBEAT_MS, beat, watch);
    return watch;
}

Stall stall_watch_read(StallWatch *watch)
{
    beat(watch);
    Stall stall = read_throttling();
    stall.throttlings -= watch->first_throttling.throttlings;
    stall.throttled_seconds -= watch->first_throttling.throttled_seconds;
    stall.watched_seconds = watch->last_beat - watch->started;
    stall.paused_seconds = watch->paused_seconds;
    g_autoptr(GArray) steal = read_steal();
    // If a processor has come or gone, the rows no longer match.
    for (guint i = 0; steal->len == watch->first_steal->len && i < steal->len; i++) {
        double stolen = g_array_index(steal, double, i);
        stolen -= g_array_index(watch->first_steal, double, i);
        stall.stolen_seconds = MAX(stall.stolen_seconds, stolen);
    }
    return stall;
}

void stall_watch_free(StallWatch *watch)
{
    if (!watch)
        return;
    supervisor_unwatch(watch->supervisor, &watch->heartbeat);
    g_array_unref(watch->first_steal);
    g_free(watch);
}
