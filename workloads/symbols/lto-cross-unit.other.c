#include <flametest/workload.h>

static inline __attribute__((always_inline)) void inner_from_other_unit(unsigned long rounds)
{
    FT_SPIN(rounds);
}

void outer_from_other_unit(unsigned long rounds)
{
    inner_from_other_unit(rounds);
}
