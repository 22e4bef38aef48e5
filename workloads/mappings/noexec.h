// For cases that run code from a file in their scratch folder.
#pragma once

#include <flametest/workload.h>

#include <sys/statvfs.h>

static inline void skip_if_noexec(const char *path)
{
    struct statvfs mount;
    if (statvfs(path, &mount) == 0 && (mount.f_flag & ST_NOEXEC))
        ft_skip("%s is on a noexec mount: set TMPDIR to a folder that can hold programs", path);
}
