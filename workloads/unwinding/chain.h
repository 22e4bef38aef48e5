// A plain chain of calls, for the cases whose corner lies in how it was built.
#pragma once

#include "proofs.h"

#ifndef CHAIN_LINKAGE
#define CHAIN_LINKAGE static
#endif

CHAIN_LINKAGE FT_FRAME void spin_in_chain(unsigned long rounds)
{
    FT_SPIN(rounds);
}

CHAIN_LINKAGE FT_FRAME void inner_caller(unsigned long rounds)
{
    FT_PROVE(!has_frame_pointer(), "the compiler kept the frame pointer");
    spin_in_chain(rounds);
}

CHAIN_LINKAGE FT_FRAME void outer_caller(unsigned long rounds)
{
    PAD_FRAME(LARGE_FRAME);
    inner_caller(rounds);
}
