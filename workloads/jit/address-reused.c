// A second generated function takes the address of the first, and the perf map lists both. The map
// has no times, so only a profiler that reads it as it grows can name both.
#include "generated.h"

enum {
    TIME_TO_READ_US = 250000
};

FT_SPINNER(spin_under_first)
FT_SPINNER(spin_under_second)

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    Generated *code = generate();
    list_in_perf_map(code, TEMPLATE_SIZE, "first_tenant");
    ft_gate();
    warm_up_generated("both", code);
    FT_PHASE_SHARE ("both", 0.5, rounds)
        code(spin_under_first, rounds);
    usleep(TIME_TO_READ_US);
    list_in_perf_map(code, TEMPLATE_SIZE, "second_tenant");
    FT_PHASE_SHARE ("both", 0.5, rounds)
        code(spin_under_second, rounds);
    ft_finish();
}
