// spinInPool(ns) burns that much CPU time in libuv's pool, and resolves to the time that it took.
#include "napi.h"

#include <flametest/workload.h>
#include <stdlib.h>
#include <time.h>

enum {
    ROUNDS_A_READING = 5000
};

typedef struct {
    napi_async_work work;
    napi_deferred deferred;
    double wanted_ns, used_ns;
} Task;

static double thread_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

FT_SPINNER(pool_spin)

static FT_FRAME void pool_execute(napi_env env, void *data)
{
    (void)env;
    Task *task = data;
    for (double start = thread_ns(); task->used_ns < task->wanted_ns;
         task->used_ns = thread_ns() - start)
        pool_spin(ROUNDS_A_READING);
}

static void pool_complete(napi_env env, int status, void *data)
{
    (void)status;
    Task *task = data;
    napi_value used;
    napi_create_double(env, task->used_ns, &used);
    napi_resolve_deferred(env, task->deferred, used);
    napi_delete_async_work(env, task->work);
    free(task);
}

static napi_value pool_submit(napi_env env, napi_callback_info info)
{
    size_t count = 1;
    napi_value wanted, promise, name;
    napi_get_cb_info(env, info, &count, &wanted, NULL, NULL);
    Task *task = calloc(1, sizeof *task);
    if (!task)
        return NULL;
    task->wanted_ns = number_of(env, wanted);
    napi_create_promise(env, &task->deferred, &promise);
    napi_create_string_utf8(env, "spin", SIZE_MAX, &name);
    napi_create_async_work(env, NULL, name, pool_execute, pool_complete, task, &task->work);
    napi_queue_async_work(env, task->work);
    return promise;
}

napi_value napi_register_module_v1(napi_env env, napi_value exports)
{
    export_function(env, exports, "spinInPool", pool_submit);
    return exports;
}
