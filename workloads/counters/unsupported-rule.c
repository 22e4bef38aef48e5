// Spins in assembly whose unwind rule no unwinder can evaluate, and which has no frame pointer. A
// profiler has to keep the leaf, stop, and count the rule. A mistaken one drops the samples or the
// file's whole table, or aborts inside the program.
#include "../unwinding/proofs.h"
#include "ordinary.h"

void spin_under_bad_rule(unsigned long rounds);

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    FT_PROVE(has_eh_frame_rules(spin_under_bad_rule), "the assembly has no unwind rules");
    ft_gate();
    FT_PHASE ("bad-rule", rounds)
        spin_under_bad_rule(rounds);
    ordinary_phase();
    ft_finish();
}
