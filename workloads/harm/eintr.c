// One thread spins while others wait in read, poll and nanosleep, and count how often EINTR ends
// the wait. Unprofiled, it never does. A signal that reaches a waiting thread breaks poll and
// nanosleep, and read too if its handler was installed without SA_RESTART.
#include <flametest/workload.h>

#include <poll.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

static int done_pipe[2];
static atomic_bool done;

FT_SPINNER(spin_beside_waiters)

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

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    FT_CHECK(pipe(done_pipe) == 0);
    ft_gate();
    ft_thread(count_interruptions, &(Waiter){"read_eintr", wait_in_read});
    ft_thread(count_interruptions, &(Waiter){"nanosleep_eintr", wait_in_nanosleep});
    ft_thread(work, NULL);
    // The kernel offers a signal for the whole process to the main thread first.
    count_interruptions(&(Waiter){"poll_eintr", wait_in_poll});
    ft_finish();
}
