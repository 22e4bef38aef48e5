// Spins in assembly that has no unwind rules and no frame pointer, in a program whose other
// functions have rules. The profiler has the file's tables, and they leave this address out. A
// mistaken one drops the samples, or reports a file without tables.
#include "../unwinding/proofs.h"

void spin_outside_tables(unsigned long rounds);

static FT_FRAME void call_assembly(unsigned long rounds)
{
    spin_outside_tables(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    FT_PROVE(has_eh_frame_rules(call_assembly), "the program has no unwind tables");
    FT_PROVE(!has_eh_frame_rules(spin_outside_tables), "the assembly has unwind rules");
    ft_gate();
    FT_PHASE ("uncovered", rounds)
        call_assembly(rounds);
    ft_finish();
}
