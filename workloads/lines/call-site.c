// One function calls the same spinner from two lines. Each call is the last instruction of its
// line, so its return address belongs to the next one. A mistaken profiler gives the caller that
// next line, or the same line for both calls.
#include <flametest/workload.h>

static volatile unsigned long first_calls, second_calls;

FT_SPINNER(spin_when_called)

static FT_FRAME void call_twice(unsigned long first_rounds, unsigned long second_rounds)
{
    spin_when_called(first_rounds);  // line=first-call
    first_calls = first_calls + 1;   // line=after-first-call
    spin_when_called(second_rounds); // line=second-call
    second_calls = second_calls + 1;
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    FT_PHASE ("first", rounds)
        call_twice(rounds, 0);
    FT_PHASE ("second", rounds)
        call_twice(0, rounds);
    ft_finish();
}
