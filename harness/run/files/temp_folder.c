#include "harness/run/files/temp_folder.h"

#include "harness/run/process/cgroup.h"
#include "lib/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

// A run locks its folder, and then writes this file, which holds the path of its cgroup. So a
// folder that has the file and no lock belongs to a run that is gone.
#define MARKER ".flametest-run"

struct TempFolder {
    char *path, *cgroup;
    int lock;
};

static int lock_folder(const char *path, int flags)
{
    int fd = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    struct stat status;
    if (fd < 0 ||
        (fstat(fd, &status) == 0 && status.st_uid == geteuid() && flock(fd, LOCK_EX | flags) == 0))
        return fd;
    close(fd);
    return -1;
}

static void remove_if_abandoned(const char *path)
{
    int lock = lock_folder(path, LOCK_NB);
    if (lock < 0)
        return;
    g_autofree char *marker = g_build_filename(path, MARKER, NULL);
    g_autofree char *cgroup = NULL;
    if (g_file_get_contents(marker, &cgroup, NULL, NULL)) {
        if (*cgroup)
            cgroup_remove(cgroup);
        files_remove_tree(path, NULL);
    }
    close(lock);
}

TempFolder *temp_folder_new(bool with_cgroup, GError **error)
{
    g_autofree char *parent = g_canonicalize_filename(g_get_tmp_dir(), NULL);
    g_auto(GStrv) others = files_glob(parent, "flametest-??????");
    for (char **other = others; *other; other++)
        remove_if_abandoned(*other);

    g_autofree char *path = g_build_filename(parent, "flametest-XXXXXX", NULL);
    if (!g_mkdtemp(path)) {
        error_system(error, "cannot make a temporary folder in %s", g_get_tmp_dir());
        return NULL;
    }
    g_autoptr(TempFolder) folder = g_new0(TempFolder, 1);
    folder->lock = lock_folder(path, 0);
    folder->path = g_steal_pointer(&path);
    if (with_cgroup && !(folder->cgroup = cgroup_create(error)))
        return NULL;
    // Without a lock, a marker would let another run remove the folder while it is in use.
    if (folder->lock >= 0) {
        g_autofree char *marker = g_build_filename(folder->path, MARKER, NULL);
        g_file_set_contents_full(marker, folder->cgroup ? folder->cgroup : "", -1,
                                 G_FILE_SET_CONTENTS_NONE, 0600, NULL);
    }
    return g_steal_pointer(&folder);
}

const char *temp_folder_path(const TempFolder *folder)
{
    return folder->path;
}

const char *temp_folder_cgroup(const TempFolder *folder)
{
    return folder->cgroup;
}

void temp_folder_free(TempFolder *folder)
{
    if (folder->cgroup)
        cgroup_remove(folder->cgroup);
    files_remove_tree(folder->path, NULL);
    if (folder->lock >= 0)
        close(folder->lock);
    g_free(folder->path);
    g_free(folder->cgroup);
    g_free(folder);
}
