// Assembly with no unwind rules pushes addresses of a function that never runs, and spins. It lies
// right after a function that has rules. A profiler may stop at the leaf, or go on by the frame
// pointer; one that applies the neighbour's last rule shows the decoy as the caller.
#include "proofs.h"

void decoy_with_rules(unsigned long unused);
void spin_without_rules(unsigned long rounds);

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    FT_PROVE(has_eh_frame_rules(decoy_with_rules), "the neighbour has no unwind rules");
    FT_PROVE(!has_eh_frame_rules(spin_without_rules), "the assembly has unwind rules");
    ft_gate();
    FT_PHASE ("assembly", rounds)
        spin_without_rules(rounds);
    ft_finish();
}
