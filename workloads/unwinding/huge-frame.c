// Spins below a frame of 40 KiB, then below one of 1 MiB. The first outgrows the usual copy of the
// stack and a 16-bit offset; the second outgrows every copy. A mistaken profiler drops the sample,
// or shows the function with the big frame as if it were the root.
#include "proofs.h"

#include <sys/resource.h>

enum {
    STACK_NEEDED = 2 << 20
};

#define DEFINE_HOLDER(name, bytes)                                                                 \
    static FT_FRAME void spin_below_##name(const char *top_of_frame)                               \
    {                                                                                              \
        char here;                                                                                 \
        FT_PROVE((uintptr_t)top_of_frame - (uintptr_t)&here > (bytes), "the frame is too small");  \
        FT_PHASE (#name, rounds)                                                                   \
            FT_SPIN(rounds);                                                                       \
    }                                                                                              \
    static FT_FRAME void holds_##name(const char *top_of_frame)                                    \
    {                                                                                              \
        PAD_FRAME(bytes);                                                                          \
        spin_below_##name(top_of_frame);                                                           \
    }

DEFINE_HOLDER(40_kib, 40 << 10)
DEFINE_HOLDER(1_mib, 1 << 20)

int main(int argc, char **argv)
{
    char above_both = 0;
    ft_start(argc, argv);
    struct rlimit stack;
    FT_CHECK(getrlimit(RLIMIT_STACK, &stack) == 0);
    if (stack.rlim_cur < STACK_NEEDED)
        ft_skip("it needs a stack of %d KiB: raise ulimit -s", STACK_NEEDED / 1024);
    ft_gate();
    holds_40_kib(&above_both);
    holds_1_mib(&above_both);
    ft_finish();
}
