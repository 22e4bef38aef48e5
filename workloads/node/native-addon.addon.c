// spinThenCall(rounds, callback) works in C, and then calls JavaScript.
#include "napi.h"

#include <flametest/workload.h>

FT_SPINNER(addon_spin)

static FT_FRAME napi_value addon_entry(napi_env env, napi_callback_info info)
{
    size_t count = 2;
    napi_value arguments[2], receiver, result = NULL;
    napi_get_cb_info(env, info, &count, arguments, &receiver, NULL);
    addon_spin((unsigned long)number_of(env, arguments[0]));
    napi_call_function(env, receiver, arguments[1], 1, arguments, &result);
    return result;
}

napi_value napi_register_module_v1(napi_env env, napi_value exports)
{
    export_function(env, exports, "spinThenCall", addon_entry);
    return exports;
}
