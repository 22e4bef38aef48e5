// The program of the build c-shared. It loads the workload from its own path with "+go.so" added.
#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    EXIT_BROKEN = 99
};

int main(void)
{
    static const char suffix[] = "+go.so";
    char path[PATH_MAX + sizeof suffix] = "";
    if (readlink("/proc/self/exe", path, PATH_MAX) < 0) {
        perror("/proc/self/exe");
        return EXIT_BROKEN;
    }
    memcpy(path + strlen(path), suffix, sizeof suffix);
    void *library = dlopen(path, RTLD_NOW);
    void (*run)(void) = library ? dlsym(library, "ft_run_go") : NULL;
    if (!run) {
        fprintf(stderr, "%s\n", dlerror());
        return EXIT_BROKEN;
    }
    run();
    return 0;
}
