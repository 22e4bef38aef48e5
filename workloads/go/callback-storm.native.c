#include <pthread.h>
#include <stdatomic.h>

enum {
    THREADS = 2
};

void tinyCallback(void);

static pthread_t threads[THREADS];
static atomic_bool is_over;

static void *call_back_often(void *nothing)
{
    do
        tinyCallback();
    while (!is_over);
    return nothing;
}

int start_storm(void)
{
    int error = 0;
    for (int i = 0; i < THREADS; i++)
        error |= pthread_create(&threads[i], NULL, call_back_often, NULL);
    return error;
}

int end_storm(void)
{
    int error = 0;
    is_over = 1;
    for (int i = 0; i < THREADS; i++)
        error |= pthread_join(threads[i], NULL);
    return error;
}
