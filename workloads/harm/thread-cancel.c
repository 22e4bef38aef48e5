// A thread has been cancelled, and goes on through work that has no cancellation point, as it may
// while it holds a lock. But read, write and open are such points in a signal handler too. If the
// profiler's handler calls one, the thread ends in the middle of its work.
#include <flametest/workload.h>

#include <pthread.h>

static volatile bool work_is_done, was_cleaned_up;

FT_SPINNER(spin_with_cancel_pending)
FT_SPINNER(spin_after_cancel)

// It ends the case at once, since the profiler's handler may have died with a lock.
static void clean_up(void *unused)
{
    (void)unused;
    if (!work_is_done)
        ft_harmed("a thread was cancelled where the program has no cancellation point");
    was_cleaned_up = true;
}

static void *cancelled_thread(void *unused)
{
    pthread_cleanup_push(clean_up, NULL);
    pthread_cancel(pthread_self());
    FT_PHASE_SHARE ("pending", 0.5, rounds)
        spin_with_cancel_pending(rounds);
    work_is_done = true;
    pthread_testcancel();
    pthread_cleanup_pop(false);
    return unused;
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    ft_thread_run(cancelled_thread, NULL);
    if (!was_cleaned_up)
        ft_harmed("a cancelled thread did not run its clean-up handler");
    FT_PHASE ("ordinary", rounds)
        spin_after_cancel(rounds);
    ft_finish();
}
