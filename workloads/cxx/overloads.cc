// Two overloads of one function, and two instances of one template. A profiler that drops
// parameters or template arguments shows two functions where there are four.
#include <flametest/workload.h>

static FT_FRAME void spin_overloaded(long rounds)
{
    FT_SPIN(rounds);
}

static FT_FRAME void spin_overloaded(double rounds)
{
    FT_SPIN(rounds);
}

template <typename Tag> static FT_FRAME void spin_as(unsigned long rounds)
{
    FT_SPIN(rounds);
}

static FT_FRAME void run_phases()
{
    FT_PHASE ("long", rounds)
        spin_overloaded(static_cast<long>(rounds));
    FT_PHASE ("double", rounds)
        spin_overloaded(static_cast<double>(rounds));
    FT_PHASE ("char", rounds)
        spin_as<char>(rounds);
    FT_PHASE ("float", rounds)
        spin_as<float>(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    run_phases();
    ft_finish();
}
