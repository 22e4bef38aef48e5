// Preloaded into lightswitch on a kernel that has no modules, to show it an empty /proc/modules.
// Without that file it writes an empty profile.
#include <dlfcn.h>
#include <fcntl.h>
#include <stdarg.h>
#include <string.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's names are reserved
int open64(const char *path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    mode_t mode = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    int (*next)(const char *, int, ...) = dlsym(RTLD_NEXT, "open64");
    return next(strcmp(path, "/proc/modules") == 0 ? "/dev/null" : path, flags, mode);
}
