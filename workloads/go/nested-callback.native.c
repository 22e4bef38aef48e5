#include <pthread.h>

void outerCallback(void);
void innerCallback(void);

void call_inner(void)
{
    innerCallback();
}

static void *call_outer(void *nothing)
{
    outerCallback();
    return nothing;
}

int run_thread(void)
{
    pthread_t thread;
    return pthread_create(&thread, NULL, call_outer, NULL) || pthread_join(thread, NULL);
}
