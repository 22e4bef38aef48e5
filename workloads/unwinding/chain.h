// A plain chain of calls, for the cases whose corner lies in how it was built.
#pragma once

#include "proofs.h"

FT_SPINNER(spin_in_chain)

static FT_FRAME void inner_caller(unsigned long rounds)
{
    FT_PROVE(!has_frame_pointer(), "the compiler kept the frame pointer");
    spin_in_chain(rounds);
}

static FT_FRAME void outer_caller(unsigned long rounds)
{
    PAD_FRAME(LARGE_FRAME);
    inner_caller(rounds);
}
