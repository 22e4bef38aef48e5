// A function spins after it has popped the frame pointer and said so with DW_CFA_restore, and the
// old slot holds something else by then. A profiler that keeps the rule for that slot gives the
// callers a wrong frame pointer, or reads below its copy of the stack.
#include "assembly_rules.h"

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    work_in_assembly();
    ft_finish();
}
