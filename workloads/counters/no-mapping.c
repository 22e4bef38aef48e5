// Spins below a frame whose return address points into memory that holds no code. A profiler has
// to keep the two frames that are right, stop, and count an address without a mapping. A mistaken
// one drops the samples, or counts them as whole.
#include "damaged-frame.h"

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    damaged_phase(RETURN_ADDRESS, forbidden_address());
    ft_finish();
}
