// A leaf spins on one line, then on the very next. A mistaken profiler is one line off, or gives
// every sample of a function the same line.
#include <flametest/workload.h>

static FT_FRAME void spin_on_two_lines(unsigned long upper_rounds, unsigned long lower_rounds)
{
    FT_SPIN(upper_rounds); // line=upper-loop
    FT_SPIN(lower_rounds); // line=lower-loop
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    FT_PHASE ("upper", rounds)
        spin_on_two_lines(rounds, 0);
    FT_PHASE ("lower", rounds)
        spin_on_two_lines(0, rounds);
    ft_finish();
}
