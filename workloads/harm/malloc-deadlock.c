// The program keeps starting threads that allocate and free blocks too large for malloc's cache, so
// most of their time is under its lock. A signal handler that allocates, if only once in each new
// thread for a thread-local variable, waits for that lock in the thread that holds it.
#include <flametest/workload.h>

#include <stdlib.h>

enum {
    BLOCK_SIZE = 16384,
    BLOCKS_A_THREAD = 100000
};

static uint64_t allocating_ns;

FT_SPINNER(spin_after_allocating)

static FT_FRAME void *allocating_thread(void *unused)
{
    for (int i = 0; i < BLOCKS_A_THREAD; i++) {
        void *volatile block = malloc(BLOCK_SIZE); // volatile, or the compiler drops both calls
        FT_CHECK(block);
        free(block);
    }
    allocating_ns += ft_cpu_ns();
    return unused;
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    while (allocating_ns < ft_phase_budget_ns())
        ft_thread_run(allocating_thread, NULL);
    ft_phase_add("allocating", allocating_ns);
    FT_PHASE ("ordinary", rounds)
        spin_after_allocating(rounds);
    ft_finish();
}
