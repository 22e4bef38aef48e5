// The time is spent below generated code that nothing names. A profiler that reads the mappings
// again for each address which it cannot place does so on every sample, and learns nothing.
#include "../jit/generated.h"

FT_SPINNER(spin_under_nameless)

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    Generated *code = generate();
    ft_gate();
    warm_up_generated("nameless", code);
    FT_PHASE ("nameless", rounds)
        code(spin_under_nameless, rounds);
    ft_finish();
}
