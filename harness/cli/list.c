// flametest list: the cases, for a person or as JSON.
#include "harness/cli/commands.h"
#include "harness/suite/suite.h"
#include "lib/text.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

static void print_table(const GPtrArray *cases)
{
    int width = 0;
    for (guint i = 0; i < cases->len; i++)
        width = MAX(width, (int)strlen(((const Case *)cases->pdata[i])->id));
    for (guint i = 0; i < cases->len; i++) {
        const Case *entry = cases->pdata[i];
        g_autofree char *title = text_printable(entry->expectation->title);
        printf("%-*s  %s\n", width, entry->id, title);
    }
}

static json_t *texts_to_json(const char *const *texts)
{
    json_t *array = json_array();
    for (; texts && *texts; texts++)
        json_array_append_new(array, json_string(*texts));
    return array;
}

static json_t *bits_to_json(const char *const *names, unsigned bits)
{
    json_t *array = json_array();
    for (unsigned i = 0; names[i]; i++)
        if (bits & 1U << i)
            json_array_append_new(array, json_string(names[i]));
    return array;
}

static json_t *case_to_json(const Case *entry)
{
    const Expectation *expectation = entry->expectation;
    g_autofree char *path = g_utf8_make_valid(entry->program, -1);
    g_autofree char *expectation_path = g_utf8_make_valid(expectation->path, -1);
    g_autofree const char **checks = expectation_check_names(expectation);
    json_t *json =
        json_pack("{ss ss ss ss ss?}", "id", entry->id, "title", expectation->title, "path", path,
                  "expectation", expectation_path, "cause", expectation->cause);
    json_object_set_new(json, "built",
                        json_boolean(g_file_test(entry->program, G_FILE_TEST_EXISTS)));
    json_object_set_new(json, "runtime", json_string(expectation->runtime->name));
    json_object_set_new(json, "sources", texts_to_json((const char *const *)expectation->sources));
    json_object_set_new(json, "modes", bits_to_json(mode_names, expectation->modes));
    json_object_set_new(json, "needs",
                        bits_to_json(ability_names, expectation->needs | entry->needs));
    json_object_set_new(json, "checks", texts_to_json(checks));
    return json;
}

static void print_json(const GPtrArray *cases)
{
    json_auto_t *array = json_array();
    for (guint i = 0; i < cases->len; i++)
        json_array_append_new(array, case_to_json(cases->pdata[i]));
    json_dumpf(array, stdout, JSON_INDENT(2));
    putchar('\n');
}

int command_list(int argc, char **argv)
{
    gboolean json = FALSE, all_builds = FALSE;
    g_auto(GStrv) folders = NULL;
    const GOptionEntry options[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print an array of objects", NULL},
        {"all-builds", 0, 0, G_OPTION_ARG_NONE, &all_builds, "List each build of a case", NULL},
        {"suite", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &folders, "Add the cases in DIR", "DIR"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GError) error = NULL;
    if (!command_parse(&argc, &argv, "[SELECT...]",
                       "List the cases. SELECT is an id, an area, a runtime or a glob.", options,
                       &error))
        return command_fail(error);
    g_autoptr(Suite) suite = suite_load((const char *const *)folders, &error);
    g_autoptr(GPtrArray) cases =
        suite ? suite_select(suite, (const char *const *)argv + 1, all_builds, &error) : NULL;
    if (!cases)
        return command_fail(error);
    (json ? print_json : print_table)(cases);
    return EXIT_PASSED;
}
