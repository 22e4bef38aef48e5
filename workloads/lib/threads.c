// Threads that stay alive after their work.
#include "threads.h"

#include "ledger.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    void (*work)(void *argument);
    void *argument;
} Job;

static struct Workers {
    pthread_mutex_t mutex;
    pthread_cond_t one_finished;
    int working;
} workers = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, 0};

static _Thread_local bool is_worker;

static void count_workers(int change)
{
    pthread_mutex_lock(&workers.mutex);
    workers.working += change;
    if (workers.working <= 1)
        pthread_cond_broadcast(&workers.one_finished);
    pthread_mutex_unlock(&workers.mutex);
    ft_progress();
}

// The judge knows the stacks of these threads by this function's name.
static FT_FRAME void *ft_thread_main(void *data)
{
    Job job = *(Job *)data;
    free(data);
    is_worker = true;
    FtThread *entry = ft_thread_add();
    job.work(job.argument);
    if (entry)
        entry->cpu_ns = (int64_t)ft_cpu_ns();
    count_workers(-1);
    for (;;)
        pause();
    return NULL;
}

static pthread_t start_thread(void *(*routine)(void *argument), void *argument)
{
    pthread_t thread;
    errno = pthread_create(&thread, NULL, routine, argument);
    if (errno == EAGAIN)
        ft_skip("this machine allows no more threads");
    FT_CHECK(errno == 0);
    return thread;
}

void ft_thread(void (*work)(void *argument), void *argument)
{
    Job *job = malloc(sizeof *job);
    FT_CHECK(job);
    *job = (Job){work, argument};
    count_workers(+1);
    start_thread(ft_thread_main, job);
}

void ft_thread_run(void *(*work)(void *argument), void *argument)
{
    FT_CHECK((errno = pthread_join(start_thread(work, argument), NULL)) == 0);
    ft_progress();
}

void ft_threads_wait(void)
{
    pthread_mutex_lock(&workers.mutex);
    while (workers.working > (is_worker ? 1 : 0))
        pthread_cond_wait(&workers.one_finished, &workers.mutex);
    pthread_mutex_unlock(&workers.mutex);
}

void ft_threads_forget(void)
{
    workers = (struct Workers){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, 0};
    is_worker = false;
}
