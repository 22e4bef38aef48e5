// An early return saves the frame pointer in another slot, between .cfi_remember_state and
// .cfi_restore_state. A profiler that remembers only the CFA goes on using that slot, which holds
// zero on the path that spins.
#include "assembly_rules.h"

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    work_in_assembly();
    ft_finish();
}
