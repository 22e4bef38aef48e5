#include "bpf/process/procfs.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/sysmacros.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

enum {
    FIELDS_FROM_NAME_TO_START = 20 // in /proc/PID/stat
};

bool region_is_anonymous(const Region *region)
{
    return region->file.inode == 0 || g_str_has_prefix(region->path, "/anon_hugepage");
}

bool procfs_parse_region(char *line, Region *region)
{
    char permissions[5];
    unsigned major, minor;
    int path_start = 0;
    *region = (Region){0};
    line[strcspn(line, "\n")] = '\0';
    if (sscanf(line, "%" SCNx64 "-%" SCNx64 " %4s %" SCNx64 " %x:%x %" SCNu64 " %n", &region->start,
               &region->end, permissions, &region->offset, &major, &minor, &region->file.inode,
               &path_start) != 7)
        return false;
    region->file.device = makedev(major, minor);
    region->is_executable = strchr(permissions, 'x') != NULL;
    region->path = line + path_start;
    return true;
}

bool procfs_read_regions(pid_t tid, RegionVisitor *visit, void *context)
{
    g_autofree char *maps = procfs_read(tid, "maps");
    if (!maps)
        return false;
    if (!*maps) {
        errno = ESRCH;
        return false;
    }
    for (char *rest = maps, *line; (line = strsep(&rest, "\n"));) {
        Region region;
        if (procfs_parse_region(line, &region))
            visit(context, &region);
    }
    return true;
}

GArray *procfs_list_ids(const char *folder)
{
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(pid_t));
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        pid_t id = (pid_t)strtol(name, NULL, 10);
        if (id > 0)
            g_array_append_val(ids, id);
    }
    return ids;
}

GArray *procfs_list_threads(pid_t pid)
{
    g_autofree char *folder = g_strdup_printf("/proc/%d/task", pid);
    return procfs_list_ids(folder);
}

static bool has_address_space(pid_t tid)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/exe", tid);
    char first;
    return readlink(path, &first, 1) == 1;
}

pid_t procfs_live_thread(pid_t pid, pid_t guess)
{
    if (has_address_space(guess))
        return guess;
    g_autoptr(GArray) threads = procfs_list_threads(pid);
    for (guint i = 0; i < threads->len; i++)
        if (has_address_space(g_array_index(threads, pid_t, i)))
            return g_array_index(threads, pid_t, i);
    return pid;
}

char *procfs_read(pid_t tid, const char *name)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/%s", tid, name);
    g_autoptr(GError) error = NULL;
    char *content;
    if (g_file_get_contents(path, &content, NULL, &error))
        return content;
    errno = error->code == G_FILE_ERROR_ACCES || error->code == G_FILE_ERROR_PERM ? EACCES : ESRCH;
    return NULL;
}

int64_t procfs_status_number(pid_t tid, const char *key)
{
    g_autofree char *status = procfs_read(tid, "status");
    g_autofree char *line_start = g_strconcat("\n", key, ":\t", NULL);
    char *line = status ? strstr(status, line_start) : NULL;
    if (!line)
        return -1;
    *strchrnul(line + 1, '\n') = '\0';
    return strtoll(strrchr(line, '\t'), NULL, 10);
}

int64_t procfs_start_us(pid_t pid)
{
    g_autofree char *stat = procfs_read(pid, "stat");
    const char *field = stat ? strrchr(stat, ')') : NULL;
    for (int i = 0; field && i < FIELDS_FROM_NAME_TO_START; i++)
        field = strchr(field + 1, ' ');
    // In this order, a delay between the two clocks makes the start early and never late.
    int64_t now_us = g_get_real_time();
    struct timespec uptime;
    if (!field || clock_gettime(CLOCK_BOOTTIME, &uptime) != 0)
        return 0;
    int64_t boot_us = now_us - (uptime.tv_sec * G_USEC_PER_SEC + uptime.tv_nsec / 1000);
    return boot_us + strtoll(field, NULL, 10) * (G_USEC_PER_SEC / sysconf(_SC_CLK_TCK));
}

bool procfs_read_memory(pid_t tid, uint64_t address, void *buffer, size_t size)
{
    struct iovec local = {buffer, size}, remote = {GSIZE_TO_POINTER(address), size};
    return process_vm_readv(tid, &local, 1, &remote, 1, 0) == (ssize_t)size;
}

bool procfs_check(GError **error)
{
    g_autofree char *self = g_file_read_link("/proc/self", NULL);
    return (self && strtol(self, NULL, 10) == getpid()) ||
           error_input(error, "/proc does not show this pid namespace: mount one that does, as "
                              "`unshare --pid --fork --mount-proc` would");
}
