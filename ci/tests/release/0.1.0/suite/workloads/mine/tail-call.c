// A user's case with checks that a profiler fails, so that a baseline has something to list.
// build: -foptimize-sibling-calls
#include <flametest/workload.h>

FT_SPINNER(spin_after_jump)

static FT_FRAME void jump_away(unsigned long rounds)
{
    spin_after_jump(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    FT_PHASE ("jumped", rounds)
        jump_away(rounds);
    ft_finish();
}
