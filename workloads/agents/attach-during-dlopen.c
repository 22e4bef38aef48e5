// Threads load and unload libraries while the profiler starts. It finds some half loaded, and
// others gone by the time that it opens them.
// part first.so: -DLIBRARY=first
// part second.so: -DLIBRARY=second
#include "../mappings/library.h"

#ifndef PART_LIBRARY
#include <dlfcn.h>
#include <stdatomic.h>
#include <unistd.h>

enum {
    PAUSE_US = 200
};

static atomic_bool is_attached;
static atomic_int loads;

FT_SPINNER(spin_under_library)

static void load_and_unload(void *path)
{
    while (!is_attached) {
        void *library = ft_dlopen(path);
        loads++;
        usleep(PAUSE_US);
        FT_PROVE(dlclose(library) == 0, "%s", dlerror());
    }
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_thread(load_and_unload, (void *)ft_part("first.so"));
    ft_thread(load_and_unload, (void *)ft_part("second.so"));
    while (loads < 2)
        usleep(PAUSE_US);
    ft_gate();
    is_attached = true;
    ft_wait();
    Library library = library_load(ft_part("first.so"), "first");
    library_warm_up(library, "settled");
    FT_PHASE ("settled", rounds)
        library.call(spin_under_library, rounds);
    ft_finish();
}
#endif
