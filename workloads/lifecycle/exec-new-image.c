// The program spins, then execs a second one that spins at the very same addresses (see twins.h).
// A profiler that keeps one set of mappings for a pid gives one program's name to the time of both.
// build: -no-pie
// part second: -no-pie
#include "twins.h"

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    if (!ft_is("main"))
        run_second_twin();
    ft_gate();
    work_in_twin();
    exec_second_twin();
}
