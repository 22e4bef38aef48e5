// The program sets errno and keeps reading it, with no call in between that could change it.
// A signal handler that makes a failing call, and does not put errno back, changes it all the same.
// The caller keeps no frame pointer, and its register holds an address that cannot be read, so a
// handler that tests addresses with a system call has one that fails.
// build: -fomit-frame-pointer
#include <flametest/workload.h>

enum {
    SENTINEL = 0x5e17 // no call sets this
};

static FT_FRAME void watch_errno(unsigned long rounds)
{
    volatile uintptr_t *callers_register = __builtin_frame_address(0);
    uintptr_t kept = *callers_register;
    *callers_register = UINTPTR_MAX / 2 - 15;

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
    *callers_register = kept;
    ft_fact("errno_changes", changes);
}

int main(int argc, char **argv)
{
    __builtin_unwind_init(); // saves that register, so unwind tables still lead to main's callers
    ft_start(argc, argv);
    ft_gate();
    FT_PHASE ("watching", rounds)
        watch_errno(rounds);
    ft_finish();
}
