// Spins five calls deep in code without frame pointers, as most distributions build it. Each frame
// has another size, so only .eh_frame tells where its return address is. A profiler that follows
// the frame pointer all the same shows the leaf alone, or callers that are garbage.
// build: -fomit-frame-pointer
#include "proofs.h"

static FT_FRAME void spin_at_level_five(unsigned long rounds)
{
    FT_SPIN(rounds);
}

static FT_FRAME void level_four(unsigned long rounds)
{
    FT_PROVE(!has_frame_pointer(), "the compiler kept the frame pointer");
    spin_at_level_five(rounds);
}

static FT_FRAME void level_three(unsigned long rounds)
{
    PAD_FRAME(LARGE_FRAME);
    level_four(rounds);
}

static FT_FRAME void level_two(unsigned long rounds)
{
    PAD_FRAME(200);
    level_three(rounds);
}

static FT_FRAME void level_one(unsigned long rounds)
{
    PAD_FRAME(40);
    level_two(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    FT_PHASE ("chain", rounds)
        level_one(rounds);
    ft_finish();
}
