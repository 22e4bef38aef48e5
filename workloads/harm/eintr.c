// One thread spins while others wait in read, poll and nanosleep, and count how often EINTR ends
// the wait. Unprofiled, it never does. A signal that reaches a waiting thread breaks poll and
// nanosleep, and read too if its handler was installed without SA_RESTART. The kernel gives a
// process's signal to the running thread if it can, so at first that thread blocks all signals.
#include <flametest/workload.h>

#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

enum {
    BLOCKED_PERIODS = 3,
    LONGEST_TICK_NS = 10000000,
};

static int done_pipe[2];
static atomic_bool done;

FT_SPINNER(spin_beside_waiters)
FT_SPINNER(spin_with_signals_blocked)

static long wait_in_read(void)
{
    char byte;
    return read(done_pipe[0], &byte, 1);
}

static long wait_in_poll(void)
{
    return poll(&(struct pollfd){.fd = done_pipe[0], .events = POLLIN}, 1, -1);
}

static long wait_in_nanosleep(void)
{
    return nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
}

typedef struct {
    const char *fact;
    long (*wait)(void);
} Waiter;

static void count_interruptions(void *argument)
{
    const Waiter *waiter = argument;
    int64_t count = 0;
    while (!done)
        count += waiter->wait() < 0 && errno == EINTR;
    ft_fact(waiter->fact, count);
}

static void work(void *unused)
{
    (void)unused;
    FT_PHASE ("ordinary", rounds)
        spin_beside_waiters(rounds);
    done = true;
    close(done_pipe[1]);
}

static void work_with_signals_blocked(void *unused)
{
    (void)unused;
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    uint64_t end_ns = ft_cpu_ns() + BLOCKED_PERIODS * (1000000000ULL / ft_hz()) + LONGEST_TICK_NS;
    while (ft_cpu_ns() < end_ns)
        spin_with_signals_blocked(20000);
    FT_CHECK(write(done_pipe[1], "", 1) == 1);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    FT_CHECK(pipe(done_pipe) == 0);
    ft_gate();
    ft_thread(work_with_signals_blocked, NULL);
    while (wait_in_read() < 0 && errno == EINTR)
        ft_fact("read_eintr", 1);

    ft_thread(count_interruptions, &(Waiter){"read_eintr", wait_in_read});
    ft_thread(count_interruptions, &(Waiter){"nanosleep_eintr", wait_in_nanosleep});
    ft_thread(work, NULL);
    // The kernel offers a signal for the whole process to the main thread first.
    count_interruptions(&(Waiter){"poll_eintr", wait_in_poll});
    ft_finish();
}
