// The perf map is written only when the work is over, as a JVM's is. A profiler that names each
// address once, when it first meets it, finds no map.
#include "generated.h"

FT_SPINNER(spin_under_generated)

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    Generated *code = generate();
    ft_gate();
    warm_up_generated("generated", code);
    FT_PHASE ("generated", rounds)
        code(spin_under_generated, rounds);
    list_in_perf_map(code, TEMPLATE_SIZE, "listed_last");
    ft_finish();
}
