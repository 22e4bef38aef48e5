#include "harness/run/cgroup.h"

#include "lib/files.h"

#include <mntent.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static char *find_mount(void)
{
    FILE *mounts = setmntent("/proc/self/mounts", "re");
    char *folder = NULL;
    for (struct mntent *mount; mounts && !folder && (mount = getmntent(mounts));)
        if (strcmp(mount->mnt_type, "cgroup2") == 0)
            folder = g_strdup(mount->mnt_dir);
    if (mounts)
        endmntent(mounts);
    return folder;
}

// Below our own, so that the limits which apply to us still apply to the workloads.
static char *find_own_cgroup(const char *mount)
{
    g_autofree char *text = NULL;
    g_file_get_contents("/proc/self/cgroup", &text, NULL, NULL);
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", 0);
    for (char **line = lines; *line; line++) {
        if (!g_str_has_prefix(*line, "0::"))
            continue;
        g_autofree char *own = g_build_filename(mount, *line + strlen("0::"), NULL);
        // In a container, the mount may show only our part of the hierarchy.
        if (g_file_test(own, G_FILE_TEST_IS_DIR))
            return g_steal_pointer(&own);
    }
    return g_strdup(mount);
}

char *cgroup_create(GError **error)
{
    g_autofree char *mount = find_mount();
    if (!mount) {
        error_input(error, "{cgroup} needs a cgroup version 2 file system, and none is mounted");
        return NULL;
    }
    g_autofree char *own = find_own_cgroup(mount);
    g_autofree char *folder = g_build_filename(own, "flametest-XXXXXX", NULL);
    if (!g_mkdtemp_full(folder, 0755)) {
        error_system(error, "{cgroup} needs root or a delegated cgroup: cannot make one in %s",
                     own);
        return NULL;
    }
    return g_steal_pointer(&folder);
}

void cgroup_remove(const char *folder)
{
    g_auto(GStrv) children = files_glob(folder, "*/");
    for (char **child = children; *child; child++)
        cgroup_remove(*child);
    rmdir(folder);
}
