#include "harness/run/process/footprint.h"

#include "harness/run/process/procfs.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

static char *read_file(pid_t pid, const char *name)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/%s", pid, name);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

static GDir *open_folder(pid_t pid, const char *name)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/%s", pid, name);
    return g_dir_open(path, 0, NULL);
}

Footprint footprint_parse_status(const char *text)
{
    return (Footprint){
        .resident_bytes = 1024 * procfs_number(text, "VmRSS:"),
        .peak_resident_bytes = 1024 * procfs_number(text, "VmHWM:"),
        .anonymous_bytes =
            1024 * (procfs_number(text, "RssAnon:") + procfs_number(text, "VmSwap:")),
    };
}

static Footprint read_task(pid_t tid)
{
    g_autofree char *status = read_file(tid, "status");
    Footprint footprint = footprint_parse_status(status);
    g_autoptr(GDir) descriptors = open_folder(tid, "fd");
    while (descriptors && g_dir_read_name(descriptors))
        footprint.descriptors++;
    // Only root may list those of a process that is not dumpable. The size of its table bounds
    // them.
    if (!descriptors)
        footprint.descriptors = procfs_number(status, "FDSize:");
    return footprint;
}

// A main thread that has exited holds nothing, but the others still do.
Footprint footprint_read(pid_t pid)
{
    Footprint footprint = read_task(pid);
    g_autoptr(GDir) tids = footprint.resident_bytes > 0 ? NULL : open_folder(pid, "task");
    for (const char *tid; tids && footprint.resident_bytes == 0 && (tid = g_dir_read_name(tids));)
        footprint = read_task((pid_t)strtol(tid, NULL, 10));
    return footprint;
}

// The stat file counts in hundredths of a second, so its own time comes from its clock.
double footprint_cpu_seconds(pid_t pid)
{
    g_autofree char *text = read_file(pid, "stat");
    TaskStat stat;
    clockid_t clock;
    struct timespec own;
    if (!procfs_parse_stat(text, &stat) || clock_getcpuclockid(pid, &clock) != 0 ||
        clock_gettime(clock, &own) != 0)
        return 0;
    return (double)own.tv_sec + (double)own.tv_nsec / 1e9 + stat.reaped_cpu_seconds;
}

double footprint_family_cpu_seconds(pid_t pid, GHashTable *others)
{
    g_autoptr(GArray) family = g_array_new(FALSE, FALSE, sizeof(pid_t));
    g_array_append_val(family, pid);
    double seconds = 0;
    for (guint i = 0; i < family->len; i++) {
        pid_t member = g_array_index(family, pid_t, i);
        if (others && g_hash_table_contains(others, GINT_TO_POINTER(member)))
            continue;
        seconds += footprint_cpu_seconds(member);
        footprint_list_children(member, family);
    }
    return seconds;
}

static char *read_thread_file(pid_t pid, const char *tid, const char *name)
{
    g_autofree char *path = g_build_filename("task", tid, name, NULL);
    return read_file(pid, path);
}

void footprint_list_threads(pid_t pid, GArray *threads)
{
    g_autoptr(GDir) tids = open_folder(pid, "task");
    for (const char *tid; tids && (tid = g_dir_read_name(tids));) {
        g_autofree char *status = read_thread_file(pid, tid, "status");
        g_autofree char *schedstat = read_thread_file(pid, tid, "schedstat");
        char *rest;
        double cpu_ns = g_ascii_strtod(schedstat, &rest);
        ThreadTimes times = {
            .tid = (pid_t)strtol(tid, NULL, 10),
            .cpu_seconds = cpu_ns / 1e9,
            .queued_seconds = g_ascii_strtod(rest, NULL) / 1e9,
            .sleeps = procfs_number(status, "voluntary_ctxt_switches:"),
            .preemptions = procfs_number(status, "nonvoluntary_ctxt_switches:"),
            .is_runnable = strstr(status, "\nState:\tR") != NULL,
        };
        g_array_append_val(threads, times);
    }
}

char *footprint_maps(pid_t pid)
{
    return read_file(pid, "maps");
}

void footprint_list_children(pid_t pid, GArray *pids)
{
    g_autoptr(GDir) threads = open_folder(pid, "task");
    for (const char *thread; threads && (thread = g_dir_read_name(threads));) {
        g_autofree char *name = g_strdup_printf("task/%s/children", thread);
        g_autofree char *text = read_file(pid, name);
        char *rest = text;
        for (pid_t child; (child = (pid_t)strtol(rest, &rest, 10)) > 0;)
            g_array_append_val(pids, child);
    }
}
