// The files of a case: its parts, and its scratch folder.
#include "state.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

// A link with such a name in the scratch folder stands for a file elsewhere. Whoever removes the
// folder, we or the harness, removes that file too.
#define LEFTOVER_PREFIX "leftover-"

static const char *join(const char *left, char separator, const char *right)
{
    char *path;
    FT_CHECK(asprintf(&path, "%s%c%s", left, separator, right) > 0);
    return path;
}

const char *ft_program(void)
{
    return ft_shared->program;
}

const char *ft_part(const char *name)
{
    return join(ft_shared->program, '+', name);
}

static const char *scratch_folder(void)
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
    FT_PROVE(made, "cannot make %s: %s", folder, strerror(errno));
    return folder;
}

const char *ft_scratch(const char *format, ...)
{
    char name[PATH_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    return join(scratch_folder(), '/', name);
}

void ft_remove_at_end(const char *path)
{
    ft_lock();
    int number = ft_shared->leftover_count++;
    ft_unlock();
    FT_CHECK(symlink(path, ft_scratch(LEFTOVER_PREFIX "%d", number)) == 0);
}

const char *ft_copy(const char *from, const char *to)
{
    int source = open(from, O_RDONLY | O_CLOEXEC);
    FT_PROVE(source >= 0, "cannot read %s: %s", from, strerror(errno));
    int target = open(to, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0700);
    FT_PROVE(target >= 0, "cannot write %s: %s", to, strerror(errno));
    for (ssize_t sent; (sent = sendfile(target, source, NULL, 1 << 30)) != 0;)
        FT_PROVE(sent > 0 || errno == EINTR, "cannot write %s: %s", to, strerror(errno));
    close(source);
    FT_CHECK(close(target) == 0);
    ft_progress();
    return to;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status;
    char target[PATH_MAX] = "";
    if (type == FTW_SL &&
        strncmp(path + place->base, LEFTOVER_PREFIX, strlen(LEFTOVER_PREFIX)) == 0 &&
        readlink(path, target, sizeof target - 1) > 0)
        unlink(target);
    remove(path);
    return 0;
}

void ft_scratch_remove(void)
{
    if (ft_shared->owns_scratch)
        nftw(ft_shared->options.scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}
