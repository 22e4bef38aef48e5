// Assembly has two early returns, whose rules are wrapped in nested pairs of .cfi_remember_state
// and .cfi_restore_state, and spins after them. A profiler that restores the registers' rules but
// not the CFA's, or that remembers only one state, looks for the return address in the wrong place.
#include "proofs.h"

void spin_after_early_returns(unsigned long rounds);

static FT_FRAME void call_assembly(unsigned long rounds)
{
    spin_after_early_returns(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    FT_PROVE(has_eh_frame_rules(spin_after_early_returns), "the assembly has no unwind rules");
    ft_gate();
    FT_PHASE ("assembly", rounds)
        call_assembly(rounds);
    ft_finish();
}
