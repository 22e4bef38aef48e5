// A library is unloaded, and generated code takes the address of one of its functions. No event
// announces the unloading. A profiler that passes over anonymous mappings keeps the library there,
// and gives the new code its names.
// part gone.so: -DLIBRARY=gone
#include "library.h"

#ifndef PART_LIBRARY
#include "own_image.h"

#include <dlfcn.h>
#include <sys/mman.h>

FT_SPINNER(spin_under_library)
FT_SPINNER(spin_under_generated)

// It refers to no address, so a copy runs anywhere. The linker marks the ends of its section.
static FT_FRAME __attribute__((section("template"))) void call_leaf(Work *leaf,
                                                                    unsigned long rounds)
{
    leaf(rounds);
}
extern const char __start_template[], __stop_template[];

static void generate_at(char *function, Mapping text)
{
    char *start = function - ((uintptr_t)function - text.start);
    size_t size = text.end - text.start;
    FT_CHECK(mmap(start, size, PROT_READ | PROT_WRITE,
                  MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0) == start);
    memcpy(function, __start_template, (uintptr_t)__stop_template - (uintptr_t)__start_template);
    __builtin___clear_cache(start, start + size);
    if (mprotect(start, size, PROT_READ | PROT_EXEC) != 0)
        ft_skip("anonymous memory cannot hold code here: %s", strerror(errno));
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    Library library = library_load(ft_part("gone.so"), "gone");
    Mapping text = mapping_of(library.call);
    ft_gate();
    library_warm_up(library, "both");
    FT_PHASE_SHARE ("both", 0.5, rounds)
        library.call(spin_under_library, rounds);

    FT_PROVE(dlclose(library.handle) == 0, "%s", dlerror());
    generate_at((char *)library.call, text);
    FT_PROVE(mapping_of(library.call).inode == 0, "the code still comes from a file");
    FT_PHASE_SHARE ("both", 0.5, rounds)
        library.call(spin_under_generated, rounds);
    ft_finish();
}
#endif
