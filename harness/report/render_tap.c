// results.tap, in version 13 of the Test Anything Protocol, which every `prove` reads.
#include "harness/report/cost_summary.h"
#include "harness/report/render.h"
#include "harness/report/test_points.h"

static const struct {
    const char *status, *directive;
} outcomes[POINT_OUTCOME_COUNT] = {
    [POINT_PASSED] = {"ok", NULL},
    [POINT_SKIPPED] = {"ok", "SKIP"},
    [POINT_KNOWN_FAILURE] = {"not ok", "TODO"},
    [POINT_FAILED] = {"not ok", NULL},
    [POINT_NO_VERDICT] = {"not ok", NULL},
};

// A bare "#" would start a directive.
static void append_escaped(GString *tap, const char *text)
{
    for (; *text; text++) {
        if (*text == '#' || *text == '\\')
            g_string_append_c(tap, '\\');
        g_string_append_c(tap, *text);
    }
}

static void append_comment(GString *tap, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (GStrv line = lines; *line; line++)
        g_string_append_printf(tap, "#%s%s\n", **line ? " " : "", *line);
}

static void append_point(GString *tap, guint number, const TestPoint *point)
{
    const char *directive = outcomes[point->outcome].directive;
    g_string_append_printf(tap, "%s %u - ", outcomes[point->outcome].status, number);
    append_escaped(tap, point->name);
    if (directive) {
        g_string_append_printf(tap, " # %s ", directive);
        append_escaped(tap, point->summary);
    }
    g_string_append_c(tap, '\n');
    bool fails = !directive && point->outcome != POINT_PASSED;
    append_comment(tap, fails && !*point->details ? point->summary : point->details);
    // Details have the costs in them.
    g_autofree char *costs =
        point->costs && !*point->details ? cost_summary_in_words(point->costs) : NULL;
    if (costs)
        g_string_append_printf(tap, "# cost: %s\n", costs);
}

GString *render_tap(const RunResult *run)
{
    g_autoptr(GPtrArray) points = test_points_of_run(run);
    GString *tap = g_string_new(NULL);
    g_string_printf(tap, "TAP version 13\n1..%u\n", points->len);
    for (guint i = 0; i < points->len; i++)
        append_point(tap, i + 1, points->pdata[i]);
    return tap;
}
