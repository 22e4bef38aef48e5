#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <unistd.h>

enum {
    // A pool of idle threads, which a profiler has to look at before it comes to the newest.
    IDLE_THREADS = 32,
    CHURNING_THREADS = 3, // each has one brief thread at a time
    LIFETIME_US = 200,
};

static pthread_t idle_threads[IDLE_THREADS], churning_threads[CHURNING_THREADS];
static sem_t dismissal;
static atomic_bool is_over;
static atomic_int threads_gone;

static void *stay_idle(void *unused)
{
    while (sem_wait(&dismissal) != 0)
        continue;
    return unused;
}

static void *live_briefly(void *unused)
{
    usleep(LIFETIME_US);
    return unused;
}

static void *churn_threads(void *unused)
{
    pthread_t brief;
    do {
        if (pthread_create(&brief, NULL, live_briefly, NULL) != 0)
            break;
        pthread_join(brief, NULL);
        threads_gone++;
    } while (!is_over);
    return unused;
}

// Returns whether it could.
int start_churn(void)
{
    sem_init(&dismissal, 0, 0);
    for (int i = 0; i < IDLE_THREADS; i++)
        if (pthread_create(&idle_threads[i], NULL, stay_idle, NULL) != 0)
            return 0;
    for (int i = 0; i < CHURNING_THREADS; i++)
        if (pthread_create(&churning_threads[i], NULL, churn_threads, NULL) != 0)
            return 0;
    return 1;
}

// Returns how many threads came and went.
int stop_churn(void)
{
    is_over = true;
    for (int i = 0; i < CHURNING_THREADS; i++)
        pthread_join(churning_threads[i], NULL);
    for (int i = 0; i < IDLE_THREADS; i++)
        sem_post(&dismissal);
    for (int i = 0; i < IDLE_THREADS; i++)
        pthread_join(idle_threads[i], NULL);
    return threads_gone;
}
