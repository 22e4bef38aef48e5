#include "harness/run/process/procfs.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Fields of a stat file, counted from the one after the name.
enum {
    STATE = 0,
    PARENT = 1,
    SESSION = 3,
    OWN_CPU_TIMES = 11,
    REAPED_CPU_TIMES = 13,
    FIELDS_USED = 15
};

// The user time and the system time, which lie side by side.
static double sum_cpu_times(char *const *fields)
{
    return (g_ascii_strtod(fields[0], NULL) + g_ascii_strtod(fields[1], NULL)) /
           (double)sysconf(_SC_CLK_TCK);
}

bool procfs_parse_stat(const char *text, TaskStat *stat)
{
    const char *name_end = strrchr(text, ')');
    if (!name_end || !name_end[1])
        return false;
    g_auto(GStrv) fields = g_strsplit(name_end + 2, " ", FIELDS_USED + 1);
    if (g_strv_length(fields) < FIELDS_USED)
        return false;
    *stat = (TaskStat){
        .id = strtol(text, NULL, 10),
        .state = *fields[STATE],
        .parent = strtol(fields[PARENT], NULL, 10),
        .session = strtol(fields[SESSION], NULL, 10),
        .cpu_seconds = sum_cpu_times(fields + OWN_CPU_TIMES),
        .reaped_cpu_seconds = sum_cpu_times(fields + REAPED_CPU_TIMES),
    };
    return true;
}

double procfs_number(const char *text, const char *key)
{
    size_t length = strlen(key);
    for (const char *at = text; (at = strstr(at, key)); at += length)
        if ((at == text || at[-1] == '\n') && g_ascii_isspace(at[length]))
            return g_ascii_strtod(at + length, NULL);
    return 0;
}

static bool read_stat(const char *folder, const char *id, TaskStat *stat)
{
    g_autofree char *path = g_build_filename(folder, id, "stat", NULL);
    g_autofree char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) && procfs_parse_stat(text, stat);
}

// The TaskStat of each process in /proc, or of each thread in /proc/PID/task.
static GArray *read_tasks(const char *folder)
{
    GArray *tasks = g_array_new(FALSE, FALSE, sizeof(TaskStat));
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        TaskStat stat;
        if (g_ascii_isdigit(*name) && read_stat(folder, name, &stat))
            g_array_append_val(tasks, stat);
    }
    return tasks;
}

// The second number of schedstat, which a kernel may lack.
static double read_queued_seconds(const char *folder, pid_t tid)
{
    g_autofree char *path = g_strdup_printf("%s/%d/schedstat", folder, tid);
    g_autofree char *text = NULL;
    const char *second = g_file_get_contents(path, &text, NULL, NULL) ? strchr(text, ' ') : NULL;
    return second ? g_ascii_strtod(second, NULL) / 1e9 : 0;
}

double procfs_own_queued_seconds(void)
{
    return read_queued_seconds("/proc", getpid());
}

static void add_threads(SessionUsage *usage, pid_t pid)
{
    g_autofree char *folder = g_strdup_printf("/proc/%d/task", pid);
    g_autoptr(GArray) threads = read_tasks(folder);
    for (guint i = 0; i < threads->len; i++) {
        const TaskStat *thread = &g_array_index(threads, TaskStat, i);
        char state = thread->state;
        usage->queued_seconds += read_queued_seconds(folder, thread->id);
        usage->runnable |= state == 'R' || state == 'D';
        usage->stopped |= state == 'T' || state == 't';
    }
}

bool procfs_is_runnable(pid_t pid)
{
    SessionUsage usage = {0};
    add_threads(&usage, pid);
    return usage.runnable;
}

SessionUsage procfs_session_usage(pid_t session)
{
    SessionUsage usage = {0};
    g_autoptr(GArray) processes = read_tasks("/proc");
    for (guint i = 0; i < processes->len; i++) {
        const TaskStat *process = &g_array_index(processes, TaskStat, i);
        if (process->session == session) {
            usage.cpu_seconds += process->cpu_seconds + process->reaped_cpu_seconds;
            add_threads(&usage, process->id);
        }
    }
    return usage;
}

GArray *procfs_children(void)
{
    GArray *children = g_array_new(FALSE, FALSE, sizeof(pid_t));
    g_autoptr(GArray) processes = read_tasks("/proc");
    for (guint i = 0; i < processes->len; i++) {
        const TaskStat *process = &g_array_index(processes, TaskStat, i);
        if (process->parent == getpid())
            g_array_append_val(children, process->id);
    }
    return children;
}

static bool is_descendant(pid_t pid)
{
    for (TaskStat stat = {.parent = pid}; stat.parent > 0;) {
        g_autofree char *id = g_strdup_printf("%d", stat.parent);
        if (!read_stat("/proc", id, &stat))
            return false;
        if (stat.parent == getpid())
            return true;
    }
    return false;
}

// The pid that a process has in its innermost pid namespace is the last on its NSpid line.
static bool knows_itself_as(pid_t pid, pid_t own_pid)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/status", pid);
    g_autofree char *line = g_strdup_printf("^NSpid:.*\\s%d$", own_pid);
    g_autofree char *status = NULL;
    return g_file_get_contents(path, &status, NULL, NULL) &&
           g_regex_match_simple(line, status, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

pid_t procfs_find_descendant(pid_t own_pid)
{
    if (is_descendant(own_pid))
        return own_pid;
    g_autoptr(GArray) processes = read_tasks("/proc");
    for (guint i = 0; i < processes->len; i++) {
        pid_t pid = g_array_index(processes, TaskStat, i).id;
        if (is_descendant(pid) && knows_itself_as(pid, own_pid))
            return pid;
    }
    return 0;
}
