// Assembly aligns the stack and keeps the old stack pointer in its frame, as cryptographic code
// does. Its unwind rule is a DWARF expression that loads that word. A profiler that knows only
// "register plus offset" stops at the leaf, or skips call_assembly.
#include "proofs.h"

void spin_under_expression(unsigned long rounds);

static FT_FRAME void call_assembly(unsigned long rounds)
{
    spin_under_expression(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    FT_PROVE(has_eh_frame_rules(spin_under_expression), "the assembly has no unwind rules");
    ft_gate();
    FT_PHASE ("assembly", rounds)
        call_assembly(rounds);
    ft_finish();
}
