// Works from the instant at which the profiler says that it has attached, and only for a moment.
// A profiler that is ready in word only, or discards what comes before its tables are loaded, has
// none of these samples.
#include "moments.h"

FT_SPINNER(spin_at_once)

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_no_warm_up();
    go_before_others();
    ft_gate();
    FT_PHASE_SHARE ("first", share_of_a_moment(), rounds)
        spin_at_once(rounds);
    ft_finish();
}
