// build: -foptimize-sibling-calls
#include <flametest/workload.h>

FT_SPINNER(stir)

static FT_FRAME void jump_away(unsigned long rounds)
{
    stir(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    ft_fact("answer", 42);
    FT_PHASE ("work", rounds)
        jump_away(rounds);
    ft_finish();
}
