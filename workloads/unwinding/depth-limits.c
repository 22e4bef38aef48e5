// Spins at depths just within the limits that profilers have: 127, 200, 256, 512 and 1,024 frames.
// The checks that a profiler passes say how deep it goes, so a baseline notices a lowered limit.
#include <flametest/workload.h>

FT_SPINNER(spin_at_110)
FT_SPINNER(spin_at_180)
FT_SPINNER(spin_at_240)
FT_SPINNER(spin_at_490)
FT_SPINNER(spin_at_1000)

static const struct Rung {
    unsigned depth;
    void (*spin)(unsigned long rounds);
} rungs[] = {{110, spin_at_110},
             {180, spin_at_180},
             {240, spin_at_240},
             {490, spin_at_490},
             {1000, spin_at_1000}};

static FT_FRAME void descend(const struct Rung *rung, unsigned depth, uintptr_t top,
                             unsigned long rounds)
{
    if (depth < rung->depth) {
        descend(rung, depth + 1, top, rounds);
        return;
    }
    FT_PROVE(top - (uintptr_t)__builtin_frame_address(0) >= sizeof(void *) * 2 * depth,
             "the compiler turned the recursion into a loop");
    rung->spin(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    for (size_t i = 0; i < sizeof rungs / sizeof *rungs; i++) {
        FT_PHASE_SHARE ("deep", 0.4, rounds)
            descend(&rungs[i], 1, (uintptr_t)__builtin_frame_address(0), rounds);
    }
    ft_finish();
}
