// The control: one thread burns CPU three calls deep. A profiler that gets this wrong is not set
// up right, so no other case is judged.
#include <flametest/workload.h>

static FT_FRAME void chain_leaf(unsigned long rounds)
{
    FT_SPIN(rounds);
}

static FT_FRAME void chain_middle(unsigned long rounds)
{
    chain_leaf(rounds);
}

static FT_FRAME void chain_top(unsigned long rounds)
{
    chain_middle(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    FT_PHASE ("chain", rounds)
        chain_top(rounds);
    ft_finish();
}
