// The ways in which the programs of `flametest hunt` reuse a library's path or address.
#include "flametest/walk.h"

#include <dlfcn.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

void *ft_dlopen_rewritten(const char *path)
{
    return ft_dlopen(ft_copy(path, ft_scratch("librewritten.so")));
}

// Given a spelling that it knows, dlopen would return the old library.
void *ft_dlopen_replaced(const char *path)
{
    static char slashes[128];
    FT_PROVE(strlen(slashes) + 1 < sizeof slashes, "too many libraries were replaced");
    slashes[strlen(slashes)] = '/';
    const char *place = ft_scratch("%slibreplaced.so", slashes);
    FT_CHECK(rename(ft_copy(path, ft_scratch("upgrade")), place) == 0);
    return ft_dlopen(place);
}

// It refers to no address, so a copy runs anywhere, and it has a frame pointer in every build.
static FT_FRAME __attribute__((section("ft_overlay_code"))) void overlay_code(FtWalk *walk)
{
    FT_ENTER(walk);
    FT_KEEP(__builtin_frame_address(0));
    walk->after_overlay(walk);
}
extern const char __start_ft_overlay_code[], __stop_ft_overlay_code[];

FtStep *ft_overlay(void *library, const char *function)
{
    char *address = ft_dlsym(library, function);
    FT_PROVE(dlclose(library) == 0, "%s", dlerror());
    size_t code_size = (uintptr_t)__stop_ft_overlay_code - (uintptr_t)__start_ft_overlay_code;
    size_t offset = (uintptr_t)address % (size_t)getpagesize(), size = offset + code_size;
    char *start = address - offset;
    FT_CHECK(mmap(start, size, PROT_READ | PROT_WRITE,
                  MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0) == start);
    memcpy(address, __start_ft_overlay_code, code_size);
    __builtin___clear_cache(start, start + size);
    if (mprotect(start, size, PROT_READ | PROT_EXEC) != 0)
        ft_skip("anonymous memory cannot hold code here: %s", strerror(errno));
    return (FtStep *)address;
}
