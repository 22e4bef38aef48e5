#include "harness/model/expectation.h"

Expectation *expectation_new(const char *path)
{
    Expectation *expectation = g_new(Expectation, 1);
    *expectation = (Expectation){
        .path = g_strdup(path),
        .title = g_path_get_basename(path),
        .sources = g_new0(char *, 1),
        .builds = g_new0(char *, 1),
        .shows_on = g_new0(char *, 1),
        .modes = MODE_ANY,
        .runtime = runtime_native(),
        .checks = g_ptr_array_new_with_free_func((GDestroyNotify)check_free),
    };
    return expectation;
}

void expectation_free(Expectation *expectation)
{
    if (!expectation)
        return;
    g_free(expectation->path);
    g_free(expectation->title);
    g_free(expectation->cause);
    g_strfreev(expectation->sources);
    g_strfreev(expectation->builds);
    g_strfreev(expectation->shows_on);
    g_ptr_array_unref(expectation->checks);
    g_free(expectation);
}

const char **expectation_check_names(const Expectation *expectation)
{
    guint count = expectation->checks->len;
    const char **names = g_new0(const char *, count + 3);
    for (guint i = 0; i < count; i++)
        names[i] = ((const Check *)expectation->checks->pdata[i])->name;
    names[count] = CHECK_WORKLOAD_SURVIVES;
    names[count + 1] = CHECK_PROFILER_SURVIVES;
    return names;
}

bool expectation_has_check(const Expectation *expectation, const char *name)
{
    g_autofree const char **names = expectation_check_names(expectation);
    return g_strv_contains(names, name);
}
