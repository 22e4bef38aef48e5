// Tools that put a program's code on huge pages copy it to anonymous memory, and move the copy
// over the original. This does so with one ordinary page. The addresses and the bytes are the same
// as before, but the memory map no longer ties them to the file.
// build: -fno-toplevel-reorder
#include "own_image.h"

#include <sys/mman.h>

static FT_FRAME ON_NEW_PAGE void call_from_moved_code(void (*work)(unsigned long),
                                                      unsigned long rounds)
{
    work(rounds);
}

// It stays in the file's mapping, so that every profiler can name the leaf.
static FT_FRAME ON_NEW_PAGE void spin_under_moved_code(unsigned long rounds)
{
    FT_SPIN(rounds);
}

static void make_anonymous(void *code, size_t size)
{
    char *copy = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    FT_CHECK(copy != MAP_FAILED);
    memcpy(copy, code, size);
    __builtin___clear_cache(copy, copy + size);
    if (mprotect(copy, size, PROT_READ | PROT_EXEC) != 0)
        ft_skip("anonymous memory cannot hold code here: %s", strerror(errno));
    FT_CHECK(mremap(copy, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, code) == code);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    make_anonymous(call_from_moved_code, getpagesize());
    FT_PROVE(mapping_of(call_from_moved_code).inode == 0, "the code still comes from its file");
    ft_gate();
    FT_PHASE ("moved", rounds)
        call_from_moved_code(spin_under_moved_code, rounds);
    ft_finish();
}
