// The few functions of Node-API that the addons use. Its ABI is stable, so they need no headers of
// Node's, and one build loads into every version.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct napi_env__ *napi_env;
typedef struct napi_value__ *napi_value;
typedef struct napi_callback_info__ *napi_callback_info;
typedef struct napi_async_work__ *napi_async_work;
typedef struct napi_deferred__ *napi_deferred;
typedef napi_value (*napi_callback)(napi_env, napi_callback_info);

int napi_create_function(napi_env, const char *name, size_t length, napi_callback, void *data,
                         napi_value *result);
int napi_set_named_property(napi_env, napi_value object, const char *name, napi_value);
int napi_get_cb_info(napi_env, napi_callback_info, size_t *count, napi_value *arguments,
                     napi_value *receiver, void **data);
int napi_get_value_double(napi_env, napi_value, double *result);
int napi_create_double(napi_env, double, napi_value *result);
int napi_create_string_utf8(napi_env, const char *, size_t length, napi_value *result);
int napi_call_function(napi_env, napi_value receiver, napi_value function, size_t count,
                       const napi_value *arguments, napi_value *result);
int napi_create_promise(napi_env, napi_deferred *, napi_value *promise);
int napi_resolve_deferred(napi_env, napi_deferred, napi_value);
int napi_create_async_work(napi_env, napi_value resource, napi_value name,
                           void (*execute)(napi_env, void *),
                           void (*complete)(napi_env, int, void *), void *data, napi_async_work *);
int napi_queue_async_work(napi_env, napi_async_work);
int napi_delete_async_work(napi_env, napi_async_work);

static inline void export_function(napi_env env, napi_value exports, const char *name,
                                   napi_callback callback)
{
    napi_value function;
    napi_create_function(env, name, SIZE_MAX, callback, NULL, &function);
    napi_set_named_property(env, exports, name, function);
}

static inline double number_of(napi_env env, napi_value value)
{
    double number = 0;
    napi_get_value_double(env, value, &number);
    return number;
}
