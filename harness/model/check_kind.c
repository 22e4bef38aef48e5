#include "harness/model/check_kind.h"

#include <glib.h>
#include <string.h>

const char *const check_kind_names[] = {
    [CHECK_KIND_NUMBER] = "number",
    [CHECK_KIND_PHASE] = "phase",
    [CHECK_KIND_STACKS] = "stacks",
    [CHECK_KIND_ASPECT] = "aspect",
    [CHECK_KIND_PRESENCE] = "presence",
    [CHECK_KIND_COST] = "cost",
    [CHECK_KIND_SURVIVAL] = "survival",
    [CHECK_KIND_POOLED] = "pooled",
    NULL,
};

CheckKind check_kind_of_stored_name(const char *name)
{
    if (g_str_equal(name, CHECK_WORKLOAD_SURVIVES) || g_str_equal(name, CHECK_PROFILER_SURVIVES))
        return CHECK_KIND_SURVIVAL;
    if (g_str_equal(name, CHECK_NOT_EMPTY))
        return CHECK_KIND_PRESENCE;
    if (g_str_has_prefix(name, "cost/"))
        return CHECK_KIND_COST;
    return strchr(name, '/') ? CHECK_KIND_ASPECT : CHECK_KIND_STACKS;
}
