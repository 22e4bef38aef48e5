#include "lib/files.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool files_write_all(int fd, const void *data, size_t size)
{
    const char *next = data;
    while (size > 0) {
        ssize_t written = write(fd, next, size);
        if (written < 0 && errno == EINTR)
            continue;
        if (written < 0)
            return false;
        next += written;
        size -= written;
    }
    return true;
}

static bool write_and_close(int fd, const void *data, size_t size)
{
    bool written = files_write_all(fd, data, size);
    int write_errno = errno;
    bool closed = close(fd) == 0;
    if (!written)
        errno = write_errno;
    return written && closed;
}

static bool write_in_place(const char *path, const void *data, size_t size, GError **error)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    return (fd >= 0 && write_and_close(fd, data, size)) ||
           error_system(error, "cannot write %s", path);
}

static bool write_and_rename(const char *path, const struct stat *old, const void *data,
                             size_t size, GError **error)
{
    g_autofree char *temporary = g_strconcat(path, ".XXXXXX", NULL);
    int fd = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, old ? old->st_mode & 0777 : 0666);
    if (fd < 0)
        return error_system(error, "cannot write %s", path);
    // Only root may give a file away, and only root can have replaced another user's.
    if (old && geteuid() == 0 && fchown(fd, old->st_uid, old->st_gid) != 0)
        errno = 0;
    if (write_and_close(fd, data, size) && rename(temporary, path) == 0)
        return true;
    error_system(error, "cannot write %s", path);
    unlink(temporary);
    return false;
}

bool files_replace(const char *path, const void *data, size_t size, GError **error)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return write_and_rename(path, NULL, data, size, error);
    if (S_ISREG(status.st_mode))
        return write_and_rename(path, &status, data, size, error);
    if (status.st_uid != geteuid() && status.st_uid != 0)
        return error_input(error, "will not write through %s: it belongs to another user", path);

    // Renaming over what /dev/stdout leads to would cut the shell's redirection off.
    g_autofree char *target = g_str_has_prefix(path, "/dev/") ? NULL : realpath(path, NULL);
    if (target && stat(target, &status) == 0 && S_ISREG(status.st_mode))
        return write_and_rename(target, &status, data, size, error);
    return write_in_place(path, data, size, error);
}

bool files_check_apart(const char *output, const char *input, GError **error)
{
    struct stat one, other;
    bool is_same = stat(output, &one) == 0 && stat(input, &other) == 0 && S_ISREG(one.st_mode) &&
                   one.st_dev == other.st_dev && one.st_ino == other.st_ino;
    return !is_same ||
           error_input(error, "will not overwrite %s: it is an input of this command", output);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path) == 0 || errno == ENOENT ? 0 : -1;
}

bool files_remove_tree(const char *path, GError **error)
{
    if (nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT) == 0 || errno == ENOENT)
        return true;
    return error_system(error, "cannot remove %s", path);
}

char *files_glob_escape(const char *path)
{
    GString *escaped = g_string_new(NULL);
    for (; *path; path++) {
        if (strchr("*?[]\\", *path))
            g_string_append_c(escaped, '\\');
        g_string_append_c(escaped, *path);
    }
    return g_string_free(escaped, FALSE);
}

GStrv files_glob(const char *folder, const char *pattern)
{
    g_autofree char *escaped = files_glob_escape(folder);
    g_autofree char *whole =
        *pattern == '/' ? g_strdup(pattern) : g_strconcat(escaped, "/", pattern, NULL);
    glob_t matches = {0};
    GStrv paths =
        glob(whole, 0, NULL, &matches) == 0 ? g_strdupv(matches.gl_pathv) : g_new0(char *, 1);
    globfree(&matches);
    return paths;
}
