#include "harness/run/process/cgroup.h"

#include "lib/files.h"

#include <mntent.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

// Of the version 1 hierarchy that has this controller, or of version 2 if it is "".
static char *find_mount(const char *controller)
{
    FILE *mounts = setmntent("/proc/self/mounts", "re");
    char *folder = NULL;
    for (struct mntent *mount; mounts && !folder && (mount = getmntent(mounts));)
        if (*controller ? strcmp(mount->mnt_type, "cgroup") == 0 && hasmntopt(mount, controller)
                        : strcmp(mount->mnt_type, "cgroup2") == 0)
            folder = g_strdup(mount->mnt_dir);
    if (mounts)
        endmntent(mounts);
    return folder;
}

static char *find_own_cgroup(const char *mount, const char *controller)
{
    g_autofree char *text = NULL;
    g_file_get_contents("/proc/self/cgroup", &text, NULL, NULL);
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", 0);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, ":", 3);
        if (g_strv_length(fields) < 3)
            continue;
        g_auto(GStrv) controllers = g_strsplit(fields[1], ",", 0);
        if (*controller ? !g_strv_contains((const char *const *)controllers, controller)
                        : *fields[1])
            continue;
        g_autofree char *own = g_build_filename(mount, fields[2], NULL);
        // In a container, the mount may show only our part of the hierarchy.
        if (g_file_test(own, G_FILE_TEST_IS_DIR))
            return g_steal_pointer(&own);
    }
    return g_strdup(mount);
}

// Below our own, so that the limits which apply to us still apply to the workloads.
char *cgroup_create(GError **error)
{
    g_autofree char *mount = find_mount("");
    if (!mount) {
        error_input(error, "{cgroup} needs a cgroup version 2 file system, and none is mounted");
        return NULL;
    }
    g_autofree char *own = find_own_cgroup(mount, "");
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

static void add_with_ancestors(GStrvBuilder *folders, const char *controller)
{
    g_autofree char *mount = find_mount(controller);
    g_autofree char *own = mount ? find_own_cgroup(mount, controller) : NULL;
    g_autofree char *folder = own ? g_canonicalize_filename(own, NULL) : NULL;
    for (; folder && g_str_has_prefix(folder, mount); *strrchr(folder, '/') = '\0')
        g_strv_builder_add(folders, folder);
}

GStrv cgroup_cpu_folders(void)
{
    g_autoptr(GStrvBuilder) folders = g_strv_builder_new();
    add_with_ancestors(folders, "");
    add_with_ancestors(folders, "cpu");
    return g_strv_builder_end(folders);
}
