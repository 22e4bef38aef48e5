// The parameter is a pair of pairs, 22 levels deep. The mangled name refers back to its own parts
// and is short; spelt out, it takes some 40 MB. A few levels more would exhaust the machine.
// build: -g0
#include <flametest/workload.h>

template <typename Left, typename Right> struct Pair;

template <int levels> struct Nested {
    using Half = typename Nested<levels - 1>::Whole;
    using Whole = Pair<Half, Half>;
};

template <> struct Nested<0> {
    using Whole = int;
};

static FT_FRAME void spin_with_huge_name(unsigned long rounds, Nested<22>::Whole * /*unused*/)
{
    FT_SPIN(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    FT_PHASE ("huge", rounds)
        spin_with_huge_name(rounds, nullptr);
    ft_finish();
}
