// A new thread spins below a frame of 80 KiB. A profiler that copies stacks must find where this
// one ends. In a 32-bit program, it lies so near the main stack that it can be taken for a part of
// that.
#include "proofs.h"

enum {
    FRAME_SIZE = 80 << 10,
    THREADS = 2, // in turn
};

static FT_FRAME void spin_below_frame(const char *top_of_frame)
{
    char here;
    FT_PROVE((uintptr_t)top_of_frame - (uintptr_t)&here > FRAME_SIZE, "the frame is too small");
    FT_PHASE_SHARE ("threads", 1.0 / THREADS, rounds)
        FT_SPIN(rounds);
}

static FT_FRAME void holds_frame(const char *top_of_frame)
{
    PAD_FRAME(FRAME_SIZE);
    spin_below_frame(top_of_frame);
}

static FT_FRAME void new_thread(void *unused)
{
    holds_frame((const char *)&unused);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    for (int i = 0; i < THREADS; i++) {
        ft_thread(new_thread, NULL);
        ft_wait();
    }
    ft_finish();
}
