// Works in one function for the first moment of the run, and in another for the last. Over a long
// phase nobody would miss those samples, but they are all that a short program has.
#include "moments.h"

FT_SPINNER(spin_first)
FT_SPINNER(spin_between)
FT_SPINNER(spin_last)

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_no_warm_up();
    go_before_others();
    ft_gate();
    FT_PHASE_SHARE ("first", share_of_a_moment(), rounds)
        spin_first(rounds);
    FT_PHASE_SHARE ("between", 2 * share_of_a_moment(), rounds)
        spin_between(rounds);
    FT_PHASE_SHARE ("last", share_of_a_moment(), rounds)
        spin_last(rounds);
    ft_finish();
}
