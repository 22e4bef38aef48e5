// One thread spins while ten are blocked in read. They use no CPU time, so a CPU profile has next
// to nothing of them. A profiler that samples every thread by the wall clock gives them ten parts
// in eleven.
#include "shares.h"

#include <pthread.h>
#include <unistd.h>

enum {
    SLEEPERS = 10
};

static int alarm_pipe[2];
static pthread_barrier_t bedtime;

FT_SPINNER(spin_among_sleepers)

static FT_FRAME void sleep_in_read(void)
{
    char byte;
    while (read(alarm_pipe[0], &byte, 1) != 0)
        FT_CHECK(errno == EINTR);
}

static FT_FRAME void sleeping_thread(void *unused)
{
    (void)unused;
    pthread_barrier_wait(&bedtime);
    sleep_in_read();
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    FT_CHECK(pipe(alarm_pipe) == 0);
    pthread_barrier_init(&bedtime, NULL, SLEEPERS + 1);
    for (int i = 0; i < SLEEPERS; i++)
        ft_thread(sleeping_thread, NULL);
    pthread_barrier_wait(&bedtime);
    FT_PROVE(ft_thread_count() > SLEEPERS, "the sleepers do not exist");
    ft_gate();
    FT_PHASE_SHARE ("awake", draw_share(), rounds)
        spin_among_sleepers(rounds);
    close(alarm_pipe[1]);
    ft_finish();
}
