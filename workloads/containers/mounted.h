// For cases that load a library from a file system which they mount themselves.
#pragma once

#include "../mappings/library.h"

#ifndef PART_LIBRARY
#include "../mappings/privilege.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

FT_SPINNER(spin_under_mounted_library)

static inline void enter_mount_namespace(void)
{
    if (unshare(CLONE_NEWNS) != 0 || mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) != 0)
        ft_skip("it needs a mount namespace: %s", strerror(errno));
}

static inline const char *make_folder(const char *name)
{
    const char *path = ft_scratch("%s", name);
    FT_CHECK(mkdir(path, 0755) == 0);
    return path;
}

static inline void mount_or_skip(const char *from, const char *to, const char *type,
                                 const char *options)
{
    if (mount(from, to, type, 0, options) != 0)
        ft_skip("cannot mount %s here: %s", type, strerror(errno));
}

// Whether the memory map gives the file the device and inode that stat does.
static inline bool is_mapped_as_in_stat(const char *path)
{
    struct stat status;
    char identity[64];
    FT_CHECK(stat(path, &status) == 0);
    snprintf(identity, sizeof identity, " %02x:%02x %ju ", major(status.st_dev),
             minor(status.st_dev), (uintmax_t)status.st_ino);
    return ft_is_mapped(identity);
}

static FT_FRAME void work_in_mounted_library(const char *path)
{
    Library library = library_load(path, "mounted");
    if (is_mapped_as_in_stat(path))
        ft_skip("this kernel gives the file one device number everywhere");
    ft_gate();
    library_warm_up(library, "mounted");
    FT_PHASE ("mounted", rounds)
        library.call(spin_under_mounted_library, rounds);
}
#endif
