// The folder for the files that a case makes.
#include "scratch.h"

#include "state.h"

#include <dirent.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <unistd.h>

bool ft_scratch_make(void)
{
    char *folder = ft_shared->options.scratch;
    const char *parent = getenv("TMPDIR");
    bool made = true;
    ft_lock();
    if (!*folder) {
        snprintf(folder, PATH_MAX, "%s/flametest-XXXXXX", parent && *parent ? parent : "/tmp");
        made = ft_shared->owns_scratch = mkdtemp(folder) != NULL;
    } else if (mkdir(folder, 0700) != 0) {
        made = errno == EEXIST;
    }
    ft_unlock();
    return made;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status;
    char target[PATH_MAX] = "";
    if (type == FTW_SL &&
        strncmp(path + place->base, FT_LEFTOVER_PREFIX, strlen(FT_LEFTOVER_PREFIX)) == 0 &&
        readlink(path, target, sizeof target - 1) > 0)
        unlink(target);
    remove(path);
    return 0;
}

// A folder cannot be removed while the case, in its own namespace, has something mounted on it.
static void unmount_within(const char *folder)
{
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        char path[PATH_MAX + NAME_MAX + 1];
        snprintf(path, sizeof path, "%s/%s", folder, entry->d_name);
        if (entry->d_name[0] != '.')
            umount2(path, MNT_DETACH | UMOUNT_NOFOLLOW);
    }
    if (listing)
        closedir(listing);
}

void ft_scratch_remove(void)
{
    if (!ft_shared->owns_scratch)
        return;
    unmount_within(ft_shared->options.scratch);
    nftw(ft_shared->options.scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}
