// Spins below a frame whose saved frame pointer points into memory that cannot be read. The rule of
// the next function is sound, but finds its return address through that pointer. A profiler has to
// keep the three frames that are right, stop, and count the failed read.
#include "damaged-frame.h"

// An array of variable length makes the compiler base this frame's rule on the frame pointer.
static FT_FRAME void based_on_frame_pointer(size_t length)
{
    volatile char variable[length];
    variable[0] = 0;
    damaged_phase(SAVED_FRAME_POINTER, forbidden_address());
    (void)variable[0];
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    based_on_frame_pointer(16);
    ft_finish();
}
