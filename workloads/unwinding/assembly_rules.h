// The program of a case whose corner lies in the unwind rules of hand-written assembly. Its
// function `run_assembly` takes the rounds, and leads to the loops that the expectation names.
#pragma once

#include "proofs.h"

void run_assembly(unsigned long rounds);

// Its own rules find its frame by the frame pointer, which the assembly's must therefore restore.
static FT_FRAME void call_assembly(unsigned long rounds)
{
    run_assembly(rounds);
}

static inline __attribute__((always_inline)) void work_in_assembly(void)
{
    FT_PROVE(has_eh_frame_rules(run_assembly), "the assembly has no unwind rules");
    ft_gate();
    FT_PHASE ("assembly", rounds)
        call_assembly(rounds);
}
