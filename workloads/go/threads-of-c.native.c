#include <pthread.h>

void enterFromC(void);

static void *c_thread_start(void *nothing)
{
    enterFromC();
    return nothing;
}

int run_c_thread(void)
{
    pthread_t thread;
    return pthread_create(&thread, NULL, c_thread_start, NULL) || pthread_join(thread, NULL);
}
