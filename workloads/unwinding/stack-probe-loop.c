// A function with a large frame touches each page of it in a loop, and each touch faults. While it
// does, the stack pointer is on a page that is not there, and the CFA is in a scratch register.
// requires: -fstack-clash-protection
// build: -fomit-frame-pointer -fstack-clash-protection
#include <flametest/workload.h>

#include <sys/mman.h>
#include <unistd.h>

enum {
    FRAME_BYTES = 48 << 10,
    SPARED_BYTES = 8 << 10
};

static FT_FRAME uintptr_t probe_large_frame(void)
{
    volatile char room[FRAME_BYTES];
    room[0] = 1;
    volatile uintptr_t address = (uintptr_t)room;
    return address; // NOLINT(clang-analyzer-core.StackAddressEscape): only its pages are wanted
}

// It gives the pages back, so that the next call faults them in again.
static FT_FRAME void probe_often(unsigned long rounds)
{
    uintptr_t page = getpagesize();
    for (; rounds > 0; rounds--) {
        uintptr_t start = (probe_large_frame() + page) & -page;
        FT_CHECK(madvise((void *)start, (FRAME_BYTES - SPARED_BYTES) & -page, MADV_DONTNEED) == 0);
    }
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    FT_PHASE ("probing", rounds)
        probe_often(rounds);
    ft_finish();
}
