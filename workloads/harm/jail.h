// Changes the root of the whole process for a while. The functions set errno if they fail.
#pragma once

#include <fcntl.h>
#include <stdbool.h>
#include <unistd.h>

static int old_root, old_folder;

static inline bool enter_jail(const char *folder)
{
    old_root = open("/", O_PATH | O_CLOEXEC);
    old_folder = open(".", O_PATH | O_CLOEXEC);
    return old_root >= 0 && old_folder >= 0 && chroot(folder) == 0 && chdir("/") == 0;
}

static inline bool leave_jail(void)
{
    return fchdir(old_root) == 0 && chroot(".") == 0 && fchdir(old_folder) == 0 &&
           close(old_root) == 0 && close(old_folder) == 0;
}
