// Two inlined functions run one after the other in one caller. Their stacks differ only in the
// leaf's address, so a profiler that tells stacks apart by their functions gives one all the time.
#include <flametest/workload.h>

static inline __attribute__((always_inline)) void first_half(unsigned long rounds)
{
    FT_SPIN(rounds);
}

static inline __attribute__((always_inline)) void second_half(unsigned long rounds)
{
    FT_SPIN(rounds);
}

static FT_FRAME void holds_halves(bool is_first, unsigned long rounds)
{
    if (is_first)
        first_half(rounds);
    // Keeps the compiler from merging the two loops.
    __asm__ volatile("" : "+r"(is_first));
    if (!is_first)
        second_half(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    // One call serves both phases, so that their callers' addresses are the same.
    for (volatile int half = 0; half < 2; half++)
        FT_PHASE (half == 0 ? "first" : "second", rounds)
            holds_halves(half == 0, rounds);
    ft_finish();
}
