#include <pthread.h>
#include <stddef.h>

int PyGILState_Ensure(void);
void *PyEval_SaveThread(void);

static void *enter_and_vanish(void *unused)
{
    (void)unused;
    PyGILState_Ensure();
    return PyEval_SaveThread();
}

// Returns the state, or NULL. The thread has its own stack, so no later one gets its pthread_t.
void *abandon_thread_state(void)
{
    static _Alignas(4096) char stack[1 << 20];
    pthread_attr_t attributes;
    pthread_t thread;
    void *state = NULL;
    if (pthread_attr_init(&attributes) == 0 &&
        pthread_attr_setstack(&attributes, stack, sizeof stack) == 0 &&
        pthread_create(&thread, &attributes, enter_and_vanish, NULL) == 0)
        pthread_join(thread, &state);
    return state;
}
