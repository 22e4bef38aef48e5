#include <flametest/workload.h>

namespace
{
FT_FRAME void spin_in_cxx(unsigned long rounds)
{
    FT_SPIN(rounds);
}
} // namespace

extern "C" FT_FRAME void enter_cxx(unsigned long rounds)
{
    spin_in_cxx(rounds);
}
