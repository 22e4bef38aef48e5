// The program cycles through 32,768 call paths, so that hardly two samples share a stack. Each of
// 15 frames spells a bit of a counter and the parity so far, which makes a spliced stack illegal.
// A profiler that keeps stacks in a table by their hash drops those that collide, or lets one stand
// for another: the late half of the run then looks like the early half.
#include "shares.h"

enum {
    BITS = 15,
    ROUNDS_A_PATH = 30
};

typedef void Step(unsigned path, int bits_left);
static Step even_zero, even_one, odd_zero, odd_one;

// By the parity before a bit, and that bit.
static Step *const steps[2][2] = {{even_zero, odd_one}, {odd_zero, even_one}};

FT_SPINNER(spin_at_path_end)

#define DEFINE_STEP(name, parity)                                                                  \
    static FT_FRAME void name(unsigned path, int bits_left)                                        \
    {                                                                                              \
        if (bits_left)                                                                             \
            steps[parity][path & 1](path >> 1, bits_left - 1);                                     \
        else                                                                                       \
            spin_at_path_end(ROUNDS_A_PATH);                                                       \
    }

DEFINE_STEP(even_zero, 0)
DEFINE_STEP(even_one, 0)
DEFINE_STEP(odd_zero, 1)
DEFINE_STEP(odd_one, 1)

static FT_FRAME void walk_paths(unsigned long count)
{
    static unsigned path;
    for (; count--; path++)
        steps[0][path & 1](path >> 1, BITS - 1);
}

static FT_FRAME void early_paths(void)
{
    FT_PHASE_SHARE ("early", 2 * draw_share(), count)
        walk_paths(count);
}

static FT_FRAME void late_paths(void)
{
    FT_PHASE_SHARE ("late", draw_share(), count)
        walk_paths(count);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    early_paths();
    late_paths();
    ft_finish();
}
