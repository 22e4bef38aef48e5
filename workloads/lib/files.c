// The files of a case: its parts, and its scratch folder.
#include "scratch.h"
#include "state.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/sendfile.h>
#include <unistd.h>

static const char *join(const char *left, char separator, const char *right)
{
    char *path;
    FT_CHECK(asprintf(&path, "%s%c%s", left, separator, right) > 0);
    return path;
}

const char *ft_part(const char *name)
{
    return join(ft_shared->program, '+', name);
}

const char *ft_scratch(const char *format, ...)
{
    char name[PATH_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    const char *folder = ft_shared->options.scratch;
    FT_PROVE(ft_scratch_make(), "cannot make %s: %s", folder, strerror(errno));
    return join(folder, '/', name);
}

void ft_remove_at_end(const char *path)
{
    ft_lock();
    int number = ft_shared->leftover_count++;
    ft_unlock();
    FT_CHECK(symlink(path, ft_scratch(FT_LEFTOVER_PREFIX "%d", number)) == 0);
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
