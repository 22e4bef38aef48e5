// A file's code is moved with mremap, of which the kernel sends a profiler no news.
// part moved.so: -DLIBRARY=moved -Wl,-z,max-page-size=4096
#include "library.h"

#ifndef PART_LIBRARY
#include "../symbols/elf_facts.h"

#include <sys/mman.h>

FT_SPINNER(spin_under_moved_code)

static char *map_and_move(const char *path, size_t size)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    void *from = mmap(NULL, size, PROT_READ | PROT_EXEC, MAP_PRIVATE, file, 0);
    void *to = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    FT_CHECK(from != MAP_FAILED && to != MAP_FAILED);
    FT_CHECK(mremap(from, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, to) == to);
    return to;
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    const char *path = ft_part("moved.so");
    skip_if_noexec(path);
    ElfFile file = elf_read(path);
    const ElfW(Shdr) *text = elf_section(file, ".text");
    FT_PROVE(text->sh_addr == text->sh_offset, "the code's addresses are not its offsets");
    ft_gate();
    char *base = map_and_move(path, text->sh_offset + text->sh_size);
    void (*call)(Work *, unsigned long) = (void *)(base + elf_symbol(file, "moved_call")->st_value);
    ft_warm_up("moved", (Work *)(base + elf_symbol(file, "library_warm_up")->st_value));
    FT_PHASE ("moved", rounds)
        call(spin_under_moved_code, rounds);
    ft_finish();
}
#endif
