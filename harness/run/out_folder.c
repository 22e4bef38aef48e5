#include "harness/run/out_folder.h"

#include "lib/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define MARKER "cases/.flametest"

static const char *const our_files[] = {"results.json", "results.tap", "junit.xml", "report.html"};

// Whoever ran us through sudo can do as root does anyway.
static bool is_trusted(uid_t owner)
{
    const char *sudoer = g_getenv("SUDO_UID");
    return owner == geteuid() || owner == 0 || (sudoer && owner == strtoul(sudoer, NULL, 10));
}

static bool check_links_on_the_way(const char *path, GError **error)
{
    struct stat status;
    if (lstat(path, &status) == 0 && S_ISLNK(status.st_mode) && !is_trusted(status.st_uid))
        return error_input(error, "will not write through %s: it is another user's symbolic link",
                           path);
    g_autofree char *parent = g_path_get_dirname(path);
    return strcmp(parent, path) == 0 || check_links_on_the_way(parent, error);
}

static bool is_ours(const char *folder, const char *name, mode_t type)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    struct stat status;
    return lstat(path, &status) == 0 && (status.st_mode & S_IFMT) == type &&
           status.st_uid == geteuid();
}

static bool check_absent(const char *folder, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    struct stat status;
    return lstat(path, &status) != 0 ||
           error_input(error,
                       "will not overwrite %s: no earlier run by this user wrote it; give "
                       "--out a new folder",
                       path);
}

static bool remove_earlier_run(const char *folder, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(our_files); i++) {
        g_autofree char *path = g_build_filename(folder, our_files[i], NULL);
        if (unlink(path) != 0 && errno != ENOENT)
            return error_system(error, "cannot remove %s", path);
    }
    g_auto(GStrv) cases = files_glob(folder, "cases/*");
    for (char **path = cases; *path; path++)
        if (!files_remove_tree(*path, error))
            return false;
    return true;
}

static bool mark_as_ours(const char *folder, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(our_files); i++)
        if (!check_absent(folder, our_files[i], error))
            return false;
    g_autofree char *cases = g_build_filename(folder, "cases", NULL);
    g_autofree char *marker = g_build_filename(folder, MARKER, NULL);
    return check_absent(folder, "cases", error) &&
           (mkdir(cases, 0755) == 0 || error_system(error, "cannot make %s", cases)) &&
           files_replace(marker, "", 0, error);
}

static bool claim(OutFolder *folder, const char *path, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    if (!check_links_on_the_way(absolute, error))
        return false;
    if (g_mkdir_with_parents(absolute, 0777) != 0 || !(folder->path = realpath(absolute, NULL)))
        return error_system(error, "cannot make the folder %s", path);

    struct stat status;
    folder->lock = open(folder->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder->lock < 0 || fstat(folder->lock, &status) != 0)
        return error_system(error, "cannot open %s", path);
    if (!is_trusted(status.st_uid))
        return error_input(error,
                           "will not write into %s: it belongs to another user; give --out "
                           "a new folder",
                           path);
    if (flock(folder->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return error_input(error, "another run is writing to %s", path);

    bool ran_here =
        is_ours(folder->path, "cases", S_IFDIR) && is_ours(folder->path, MARKER, S_IFREG);
    return (ran_here ? remove_earlier_run : mark_as_ours)(folder->path, error);
}

OutFolder *out_folder_claim(const char *path, GError **error)
{
    g_autoptr(OutFolder) folder = g_new0(OutFolder, 1);
    folder->lock = -1;
    return claim(folder, path, error) ? g_steal_pointer(&folder) : NULL;
}

void out_folder_free(OutFolder *folder)
{
    if (!folder)
        return;
    if (folder->lock >= 0)
        close(folder->lock);
    g_free(folder->path);
    g_free(folder);
}
