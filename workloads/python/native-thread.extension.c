#include <flametest/workload.h>

#include <pthread.h>

typedef struct {
    void (*callback)(void);
    int calls;
} Order;

FT_FRAME void *native_thread_main(void *data)
{
    const Order *order = data;
    for (int i = 0; i < order->calls; i++)
        order->callback();
    return NULL;
}

int call_from_new_thread(void (*callback)(void), int calls)
{
    pthread_t thread;
    int error = pthread_create(&thread, NULL, native_thread_main, &(Order){callback, calls});
    return error ? error : pthread_join(thread, NULL);
}
