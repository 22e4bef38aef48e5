// A function has both an array of variable length and an over-aligned local, so on x86 gcc realigns
// the stack and describes the frame by DWARF expressions. It is called first with work below it,
// then with none, so that samples land in its epilogue, where gcc's rules are wrong for a few
// instructions. A mistaken profiler loses the callers, or follows those rules and crashes.
#include <flametest/workload.h>

enum {
    ALIGNMENT = 64
};

static FT_FRAME void spin_below_realigned(unsigned long rounds)
{
    FT_SPIN(rounds);
}

static FT_FRAME uintptr_t realigned_function(size_t length, unsigned long rounds)
{
    _Alignas(ALIGNMENT) char aligned[ALIGNMENT];
    char variable[length];
    // Both addresses escape, so that the compiler has to lay both arrays out.
    char *volatile escaped[] = {aligned, variable};
    if (rounds)
        spin_below_realigned(rounds);
    return (uintptr_t)escaped[0] % ALIGNMENT;
}

static FT_FRAME void call_with_work(unsigned long rounds)
{
    FT_PROVE(realigned_function(24, rounds) == 0, "the local is not aligned");
}

static FT_FRAME void call_without_work(unsigned long rounds)
{
    for (uint64_t left = (uint64_t)rounds * 200; left; left--)
        realigned_function(24, 0);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    FT_PHASE ("work", rounds)
        call_with_work(rounds);
    FT_PHASE_SHARE ("epilogues", 0.5, rounds)
        call_without_work(rounds);
    ft_finish();
}
