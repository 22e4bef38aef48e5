// Two functions keep their return address in a register, as vfork does, and say so with
// DW_CFA_register. The first one's usual slot points into never_runs. So does the saved value of
// the second one's register, for a profiler that restores it before it reads the return address.
#include "assembly_rules.h"

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    work_in_assembly();
    ft_finish();
}
