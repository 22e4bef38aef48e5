// Two programs, the case's own and its part "second", that have one function at the same address
// under different names. Build both with -no-pie.
#pragma once

#include <flametest/workload.h>

#include <stdio.h>

#ifdef PART_SECOND
#define TWIN_PHASE "later"
#define spin_in_twin spin_in_second_image
#else
#define TWIN_PHASE "early" // as long as the other, so that nothing moves
#define spin_in_twin spin_in_first_image
#endif

FT_SPINNER(spin_in_twin)

static FT_FRAME void work_in_twin(void)
{
    FT_PHASE (TWIN_PHASE, rounds)
        spin_in_twin(rounds);
}

// The name of a step is all that crosses an exec, so it is the function's address.
static const char *twin_address(void)
{
    static char text[32];
    snprintf(text, sizeof text, "%p", (void *)spin_in_twin);
    return text;
}

static void exec_second_twin(void)
{
    ft_exec(ft_part("second"), twin_address());
}

static _Noreturn void run_second_twin(void)
{
    FT_PROVE(ft_is(twin_address()), "the two programs do not spin at the same address");
    work_in_twin();
    ft_finish();
}
