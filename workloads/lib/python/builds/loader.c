// Maps a page of libpython's code, and then loads the interpreter. A libffi that is linked into
// libpython maps such a page for its trampolines, and it comes before the library's own segments.
#include <dlfcn.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    EXIT_BROKEN = 99,
    BELOW_ALL_LIBRARIES = 0x10000000,
};

static _Noreturn void give_up(const char *reason)
{
    fprintf(stderr, "cannot load the interpreter: %s\n", reason);
    exit(EXIT_BROKEN);
}

int main(int argc, char **argv)
{
    char own_path[PATH_MAX] = "";
    if (readlink("/proc/self/exe", own_path, sizeof own_path - 1) < 0)
        give_up("there is no /proc");
    int folder = open(dirname(own_path), O_PATH);
    int library = openat(folder, FT_LIBPYTHON, O_RDONLY);
    off_t offset = FT_CODE_OFFSET - FT_CODE_OFFSET % getpagesize();
    if (mmap((void *)BELOW_ALL_LIBRARIES, (size_t)getpagesize(), PROT_READ | PROT_EXEC, MAP_PRIVATE,
             library, offset) != (void *)BELOW_ALL_LIBRARIES)
        give_up("a page of " FT_LIBPYTHON " cannot be mapped below it");
    close(library);
    close(folder);

    void *host = dlopen("$ORIGIN/host.so", RTLD_NOW | RTLD_GLOBAL);
    int (*run)(int, char **) = host ? dlsym(host, "main") : NULL;
    if (!run)
        give_up(dlerror());
    return run(argc, argv);
}
