// Assembly without CFI spins with addresses in its frame pointer that cannot be read: a small
// number, one that no processor accepts, and one just above the stack, which looks like a frame.
// A signal handler that falls back on frame pointers, and trusts them, crashes the program.
// The program has reset the actions for faults, so no handler of the profiler's absorbs that.
#include <flametest/workload.h>

#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    STACK_SIZE = 256 * 1024
};

void spin_with_garbage_rbp(unsigned long rounds, uintptr_t garbage);

FT_SPINNER(spin_with_sound_rbp)

static void *spin_with_each_garbage(void *above_stack)
{
    const uintptr_t garbage[] = {0x10, UINTPTR_MAX / 2 - 15, (uintptr_t)above_stack};
    for (int i = 0; i < 3; i++)
        FT_PHASE_SHARE ("garbage", 1.0 / 3, rounds)
            spin_with_garbage_rbp(rounds, garbage[i]);
    FT_PHASE ("ordinary", rounds)
        spin_with_sound_rbp(rounds);
    // The thread ends the case, since some profilers cannot name the frames of one that has exited.
    ft_finish();
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    char *stack =
        mmap(NULL, STACK_SIZE + getpagesize(), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    FT_CHECK(stack != MAP_FAILED && mprotect(stack, STACK_SIZE, PROT_READ | PROT_WRITE) == 0);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    FT_CHECK((errno = pthread_attr_setstack(&attributes, stack, STACK_SIZE)) == 0);
    FT_CHECK(signal(SIGSEGV, SIG_DFL) != SIG_ERR && signal(SIGBUS, SIG_DFL) != SIG_ERR);
    ft_gate();

    pthread_t thread;
    errno = pthread_create(&thread, &attributes, spin_with_each_garbage, stack + STACK_SIZE);
    FT_CHECK(errno == 0 && pthread_join(thread, NULL) == 0);
}
