// A function whose code is in another file than its compilation unit's.
#pragma once

#include <flametest/workload.h>

static FT_FRAME void spin_in_header(unsigned long rounds)
{
    FT_SPIN(rounds); // line=header-loop
}
