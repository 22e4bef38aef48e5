#include "harness/run/profiler/perf_event.h"

#include "harness/run/process/procfs.h"

static bool holds_perf_event(pid_t pid)
{
    g_autofree char *folder = g_strdup_printf("/proc/%d/fd", pid);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *link = g_build_filename(folder, name, NULL);
        g_autofree char *target = g_file_read_link(link, NULL);
        if (g_strcmp0(target, "anon_inode:[perf_event]") == 0)
            return true;
    }
    return false;
}

// It is asked twice, because a profiler may open an event for a moment to see if it can.
bool perf_event_is_set_up(pid_t leader)
{
    return holds_perf_event(leader) && !procfs_session_usage(leader).runnable &&
           holds_perf_event(leader);
}
