#include <flametest/workload.h>

FT_SPINNER(spin_with_plain_note)

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    FT_PHASE_SHARE ("plain", 0.5, rounds)
        spin_with_plain_note(rounds);
    ft_finish();
}
