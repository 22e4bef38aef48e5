#include <flametest/workload.h>

namespace kitchen {
FT_FRAME void stir(unsigned long rounds)
{
    FT_SPIN(rounds);
}
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    ft_fact("answer", 42);
    FT_PHASE ("work", rounds)
        kitchen::stir(rounds);
    ft_finish();
}
