// Assembly fills the registers, the rounding modes and the red zone below the stack pointer, spins,
// and compares. The kernel keeps them all across a signal. A profiler loses one if it edits the
// signal's context and does not undo that, or makes a stopped thread call a function.
#include <flametest/workload.h>

// Returns these bits for what has changed.
unsigned spin_with_full_registers(unsigned long rounds);

enum {
    GENERAL = 1,
    VECTOR = 2,
    CONTROL = 4,
    RED_ZONE = 8
};

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    unsigned changed = 0;
    FT_PHASE ("watching", rounds)
        changed |= spin_with_full_registers(rounds);
    ft_fact("general_registers_changed", (changed & GENERAL) != 0);
    ft_fact("floating_point_changed", (changed & (VECTOR | CONTROL)) != 0);
    ft_fact("red_zone_changed", (changed & RED_ZONE) != 0);
    ft_finish();
}
