// 512 threads are asleep when the profiler attaches, and stay so. An older and a newer one wake and
// work in turn. With so many threads, some profilers open their events in another way.
#include <flametest/workload.h>

#include <pthread.h>
#include <semaphore.h>
#include <unistd.h>

enum {
    IDLE_THREADS = 512,
    STACK_BYTES = 256 * 1024
};

static sem_t started, oldest_may_work, newest_may_work;

FT_SPINNER(spin_in_oldest)
FT_SPINNER(spin_in_newest)

static void wait_for(sem_t *semaphore)
{
    while (sem_wait(semaphore) != 0)
        FT_CHECK(errno == EINTR);
}

static FT_FRAME void *stay_idle(void *unused)
{
    sem_post(&started);
    while (pause() != 0)
        continue;
    return unused;
}

static FT_FRAME void oldest_thread(void *unused)
{
    (void)unused;
    wait_for(&oldest_may_work);
    FT_PHASE ("oldest", rounds)
        spin_in_oldest(rounds);
    sem_post(&newest_may_work);
}

static FT_FRAME void newest_thread(void *unused)
{
    (void)unused;
    wait_for(&newest_may_work);
    FT_PHASE ("newest", rounds)
        spin_in_newest(rounds);
}

static void start_idle_threads(void)
{
    pthread_attr_t small;
    FT_CHECK(pthread_attr_init(&small) == 0 && pthread_attr_setstacksize(&small, STACK_BYTES) == 0);
    for (int i = 0; i < IDLE_THREADS; i++) {
        pthread_t thread;
        int error = pthread_create(&thread, &small, stay_idle, NULL);
        if (error)
            ft_skip("it needs %d threads: %s", IDLE_THREADS, strerror(error));
    }
    for (int i = 0; i < IDLE_THREADS; i++)
        wait_for(&started);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    FT_CHECK(sem_init(&started, 0, 0) == 0 && sem_init(&oldest_may_work, 0, 0) == 0 &&
             sem_init(&newest_may_work, 0, 0) == 0);
    ft_thread(oldest_thread, NULL);
    start_idle_threads();
    ft_thread(newest_thread, NULL);
    FT_PROVE(ft_thread_count() > IDLE_THREADS + 2, "the threads do not exist before the attach");
    ft_gate();
    sem_post(&oldest_may_work);
    ft_finish();
}
