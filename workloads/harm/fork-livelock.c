// The program grows until fork takes longer than a sampling period, and forks some more. Before
// Linux 4.19 a signal that arrives during fork makes the kernel start over, for ever. Later kernels
// hold it back until fork returns, when libc still has all of malloc's locks.
// Many small mappings make fork as slow as gigabytes of touched memory would.
#include <flametest/workload.h>

#include <sys/mman.h>
#include <unistd.h>

enum {
    PAGES = 60000, // just under the kernel's usual limit on mappings
    PAGES_A_STEP = 4000,
    SLOW_FORKS = 3,
    PERIOD_NS = 10200000 // of 99 Hz, and more than the slowest tick that drives a CPU timer
};

FT_SPINNER(spin_after_slow_forks)

static uint64_t time_fork_ns(void)
{
    uint64_t start_ns = ft_cpu_ns();
    pid_t child = fork();
    if (child == 0)
        _exit(0);
    uint64_t took_ns = ft_cpu_ns() - start_ns;
    FT_CHECK(child > 0);
    ft_reap(child);
    return took_ns;
}

static void fork_slowly(void *unused)
{
    (void)unused;
    size_t page = getpagesize(), used = 0;
    char *pages = mmap(NULL, PAGES * page, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    FT_CHECK(pages != MAP_FAILED);
    *pages = 1; // fork has more to do for the pieces of a mapping that was written to
    for (int slow_forks = 0; slow_forks < SLOW_FORKS;) {
        if (time_fork_ns() > PERIOD_NS) {
            slow_forks++;
            continue;
        }
        for (size_t end = used + PAGES_A_STEP; used < end; used += 2)
            if (used == PAGES || mprotect(pages + used * page, page, PROT_READ) != 0)
                ft_skip("fork is too fast here to outlast a sampling period");
    }
    munmap(pages, PAGES * page);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    ft_thread(fork_slowly, NULL); // libc takes its locks only if there are threads
    ft_wait();
    FT_PHASE ("ordinary", rounds)
        spin_after_slow_forks(rounds);
    ft_finish();
}
