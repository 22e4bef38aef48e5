#include "bpf/process/cgroup.h"

#include "bpf/process/procfs.h"

#include <fcntl.h>
#include <linux/magic.h>
#include <string.h>
#include <sys/vfs.h>
#include <unistd.h>

static bool is_cgroup(const char *folder)
{
    struct statfs system;
    return statfs(folder, &system) == 0 && system.f_type == CGROUP2_SUPER_MAGIC;
}

Cgroup *cgroup_open(const char *folder, GError **error)
{
    g_autofree char *real = realpath(folder, NULL);
    if (real && !is_cgroup(real)) {
        error_input(error, "%s is not a cgroup of version 2: see `findmnt -t cgroup2`", folder);
        return NULL;
    }
    int fd = real ? open(real, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (fd < 0) {
        error_system(error, "cannot open the cgroup %s", folder);
        return NULL;
    }
    g_autofree char *parent = g_strdup(real);
    size_t mount_length = 0;
    while (*parent && is_cgroup(parent)) {
        mount_length = strlen(parent);
        *strrchr(parent, '/') = '\0';
    }
    Cgroup *cgroup = g_new(Cgroup, 1);
    *cgroup = (Cgroup){fd, g_strconcat(real + mount_length, "/", NULL)};
    return cgroup;
}

void cgroup_free(Cgroup *cgroup)
{
    if (!cgroup)
        return;
    close(cgroup->fd);
    g_free(cgroup->path);
    g_free(cgroup);
}

bool cgroup_may_hold(const Cgroup *cgroup, pid_t pid)
{
    g_autofree char *content = procfs_read(pid, "cgroup");
    if (!content)
        return true;
    g_autofree char *lines = g_strconcat("\n", g_strchomp(content), "/", NULL);
    g_autofree char *wanted = g_strconcat("\n0::", cgroup->path, NULL);
    return strstr(lines, wanted) != NULL;
}
