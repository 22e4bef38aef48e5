// The program's own functions have no frame pointers and no .eh_frame entries. Their unwind rules
// are in .debug_frame, which is in the file but is never loaded. A profiler that reads only
// .eh_frame stops at the leaf.
// build: -fomit-frame-pointer -fno-asynchronous-unwind-tables -fno-unwind-tables
// then: grep -qF .debug_frame "$out"
#include "proofs.h"

static FT_FRAME void spin_under_debug_frame(unsigned long rounds)
{
    FT_SPIN(rounds);
}

static FT_FRAME void inner_caller(unsigned long rounds)
{
    FT_PROVE(!has_frame_pointer(), "the compiler kept the frame pointer");
    spin_under_debug_frame(rounds);
}

static FT_FRAME void outer_caller(unsigned long rounds)
{
    PAD_FRAME(LARGE_FRAME);
    inner_caller(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    FT_PROVE(!has_eh_frame_rules(spin_under_debug_frame), "the rules are in .eh_frame");
    ft_gate();
    FT_PHASE ("chain", rounds)
        outer_caller(rounds);
    ft_finish();
}
