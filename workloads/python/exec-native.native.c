#include <flametest/workload.h>

FT_SPINNER(spin_after_exec)

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    FT_PHASE ("native", rounds)
        spin_after_exec(rounds);
    ft_finish();
}
