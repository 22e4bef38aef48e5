#include "harness/run/footprint.h"

#include "harness/run/procfs.h"

#include <stdlib.h>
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

Footprint footprint_read(pid_t pid)
{
    g_autofree char *status = read_file(pid, "status");
    Footprint footprint = footprint_parse_status(status);
    g_autoptr(GDir) descriptors = open_folder(pid, "fd");
    while (descriptors && g_dir_read_name(descriptors))
        footprint.descriptors++;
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
