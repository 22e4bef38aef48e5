// Work that every profiler can unwind, to stand beside work that none can.
#pragma once

#include <flametest/workload.h>

static FT_FRAME void spin_in_ordinary_code(unsigned long rounds)
{
    FT_SPIN(rounds);
}

static FT_FRAME void ordinary_phase(void)
{
    FT_PHASE ("ordinary", rounds)
        spin_in_ordinary_code(rounds);
}
