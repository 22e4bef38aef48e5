// Loading libraries. It is a file apart so that a static program does not link dlopen.
#include "flametest/workload.h"

#include <dlfcn.h>

void *ft_dlopen(const char *path)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    FT_PROVE(library, "%s", dlerror());
    ft_progress();
    return library;
}

void *ft_dlsym(void *library, const char *symbol)
{
    void *address = dlsym(library, symbol);
    FT_PROVE(address, "the library has no symbol %s", symbol);
    return address;
}
