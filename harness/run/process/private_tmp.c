#include "harness/run/process/private_tmp.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const left_out[] = {
    ".",
    "..",
    "perf-[0-9]*.map",
    "perfinfo-[0-9]*.map",
    "jit-[0-9]*.dump",
    "jitted-[0-9]*.so",
    "hsperfdata_*",
    ".java_pid[0-9]*",
    ".attach_pid[0-9]*",
};

static bool is_left_out(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(left_out); i++)
        if (fnmatch(left_out[i], name, 0) == 0)
            return true;
    return false;
}

static bool show_entry(int machines_tmp, const char *name, GError **error)
{
    g_autofree char *source = g_strdup_printf("/proc/self/fd/%d/%s", machines_tmp, name);
    g_autofree char *path = g_strconcat("/tmp/", name, NULL);
    struct stat status;
    // Another user's FUSE mount is closed even to root, and any entry may be gone by now.
    if (lstat(source, &status) != 0)
        return true;
    g_autofree char *target = S_ISLNK(status.st_mode) ? g_file_read_link(source, NULL) : NULL;
    bool is_shown =
        target ? symlink(target, path) == 0
               : (S_ISDIR(status.st_mode) ? mkdir(path, 0) : mknod(path, S_IFREG, 0)) == 0 &&
                     mount(source, path, NULL, MS_BIND | MS_REC, NULL) == 0;
    return is_shown || errno == ENOENT || error_system(error, "cannot show %s to the run", path);
}

bool private_tmp_enter(GError **error)
{
    if (unshare(CLONE_NEWNS) != 0)
        return error_system(error, "cannot make a mount namespace");
    DIR *listing = opendir("/tmp");
    if (!listing)
        return error_system(error, "cannot open /tmp");
    bool is_fine = mount("tmpfs", "/tmp", "tmpfs", MS_NOSUID | MS_NODEV, "mode=1777") == 0 ||
                   error_system(error, "cannot mount a /tmp for the run");
    for (struct dirent *entry; is_fine && (entry = readdir(listing));)
        is_fine = is_left_out(entry->d_name) || show_entry(dirfd(listing), entry->d_name, error);
    closedir(listing);
    return is_fine;
}
