#include "harness/model/moment.h"

#include <glib.h>

Moment moment_now(void)
{
    return (Moment){1000 * g_get_real_time(), 1000 * g_get_monotonic_time()};
}
