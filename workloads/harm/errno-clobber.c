// The program sets errno and keeps reading it, with no call in between that could change it.
// A signal handler that makes a failing call, and does not put errno back, changes it all the same.
#include <flametest/workload.h>

enum {
    SENTINEL = 0x5e17 // no call sets this
};

static FT_FRAME void watch_errno(unsigned long rounds)
{
    volatile int *place = &errno;
    int64_t changes = 0;
    *place = SENTINEL;
    while (rounds--) {
        FT_SPIN(1);
        if (*place != SENTINEL) {
            changes++;
            *place = SENTINEL;
        }
    }
    ft_fact("errno_changes", changes);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    FT_PHASE ("watching", rounds)
        watch_errno(rounds);
    ft_finish();
}
