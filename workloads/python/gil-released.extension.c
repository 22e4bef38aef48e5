#include <flametest/workload.h>

FT_FRAME void spin_without_gil(unsigned long rounds)
{
    FT_SPIN(rounds);
}
