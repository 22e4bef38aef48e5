#include "harness/report/tests/made_up.h"

#include "harness/model/results_json.h"

#include <string.h>

RunResult *made_up_file(const char *text, GError **error)
{
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    json_error_t fault;
    json_auto_t *json = json_loads(quoted, 0, &fault);
    if (!json)
        fail_msg("%s: %s", fault.text, quoted);
    return results_json_to_run(json, "results.json", error);
}

RunResult *made_up_run(const char *keys, const char *cases)
{
    g_autofree char *text =
        g_strdup_printf("{'version': 1, 'profiler': {'name': 'p'}, %s 'cases': [%s]}", keys, cases);
    g_autoptr(GError) error = NULL;
    RunResult *run = made_up_file(text, &error);
    if (!run)
        fail_msg("%s", error->message);
    return run;
}

void assert_contains(const char *row, const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("%s: there is no\n%s\nin\n%s", row, part, text);
}
