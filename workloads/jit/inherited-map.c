// A child runs code that its parent generated before the fork. Only the parent's perf map lists it.
#include "generated.h"

FT_SPINNER(spin_in_child)

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    Generated *code = generate();
    list_in_perf_map(code, TEMPLATE_SIZE, "made_by_parent");
    ft_gate();
    if (ft_fork("child") == 0) {
        warm_up_generated("child", code);
        FT_PHASE ("child", rounds)
            code(spin_in_child, rounds);
    }
    ft_finish();
}
