// The program sets errno and keeps reading it, with no call in between that could change it.
// A signal handler that makes a failing call, and does not put errno back, changes it all the same.
// On x86-64 the frame pointer's register holds a number meanwhile, as it may in any optimised code,
// so a handler that tests addresses with a system call has one that fails.
// build: -fomit-frame-pointer
#include <flametest/workload.h>

#ifdef __x86_64__
#define IN_FRAME_REGISTER __asm__("rbp")
#else
#define IN_FRAME_REGISTER
#endif

enum {
    SENTINEL = 0x5e17 // no call sets this
};

static FT_FRAME void watch_errno(unsigned long rounds)
{
    volatile int *place = &errno;
    int64_t changes = 0;
    *place = SENTINEL;
    register uintptr_t unreadable IN_FRAME_REGISTER = UINTPTR_MAX / 2 - 15;
    __asm__ volatile("" : "+r"(unreadable));
    while (rounds--) {
        FT_SPIN(1);
        if (*place != SENTINEL) {
            changes++;
            *place = SENTINEL;
        }
    }
    __asm__ volatile("" : : "r"(unreadable));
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
