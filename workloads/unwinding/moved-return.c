// A function has moved its return address to another slot of its frame, and its rules say so. The
// usual slot points into never_runs, which a profiler shows if it always reads below the CFA.
#include "assembly_rules.h"

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    work_in_assembly();
    ft_finish();
}
