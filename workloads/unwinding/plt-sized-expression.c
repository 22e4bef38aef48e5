// The CFA is a DWARF expression of 11 bytes, the length of the one that linkers write for a PLT,
// but with another meaning. Where a PLT stub would have its return address lies a stale one, so a
// profiler that knows that expression by its length shows never_runs as the caller.
#include "assembly_rules.h"

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    work_in_assembly();
    ft_finish();
}
