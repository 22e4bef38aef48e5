// junit.xml: one suite for the run, and a class for each area.
#include "harness/report/render.h"
#include "harness/report/test_points.h"
#include "lib/text.h"

#include <math.h>

// JUnit has no TODO, so a known failure is a skip that says what it is.
static const struct {
    const char *element, *type, *prefix;
} outcomes[POINT_OUTCOME_COUNT] = {
    [POINT_SKIPPED] = {"skipped", "skip", ""},
    [POINT_KNOWN_FAILURE] = {"skipped", "todo", "TODO known failure: "},
    [POINT_FAILED] = {"failure", "fail", ""},
    [POINT_NO_VERDICT] = {"error", "no-verdict", ""},
};

// The arguments are escaped; they must be printable, since XML cannot hold control characters.
G_GNUC_PRINTF(2, 3) static void append_xml(GString *xml, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(xml, text);
}

static void append_property(GString *xml, const char *name, const char *value)
{
    if (!value)
        return;
    g_autofree char *printable = text_printable(value);
    append_xml(xml, "      <property name=\"%s\" value=\"%s\"/>\n", name, printable);
}

static void append_properties(GString *xml, const RunResult *run)
{
    g_string_append(xml, "    <properties>\n");
    append_property(xml, "profiler.name", run->profiler_name);
    append_property(xml, "profiler.version", run->profiler_version);
    append_property(xml, "machine.kernel", run->kernel);
    append_property(xml, "machine.architecture", run->architecture);
    append_property(xml, "flametest.version", run->flametest_version);
    g_string_append(xml, "    </properties>\n");
}

static void append_cost(GString *xml, const char *name, double figure)
{
    if (!isnan(figure))
        append_xml(xml, "        <property name=\"cost.%s\" value=\"%.15g\"/>\n", name, figure);
}

static void append_costs(GString *xml, const Costs *costs)
{
    g_autofree char *scope = text_printable(costs->scope);
    append_xml(xml, "      <properties>\n        <property name=\"cost.scope\" value=\"%s\"/>\n",
               scope);
    append_cost(xml, "cpu_seconds", costs->cpu_seconds);
    append_cost(xml, "peak_memory_bytes", costs->peak_memory_bytes);
    append_cost(xml, "descriptors", costs->descriptors);
    append_cost(xml, "overhead", costs->overhead);
    append_cost(xml, "taken_seconds", costs->taken_seconds);
    g_string_append(xml, "      </properties>\n");
}

static void append_point(GString *xml, const char *suite, const TestPoint *point)
{
    const char *element = outcomes[point->outcome].element;
    g_autoptr(GString) content = g_string_new(NULL);
    if (point->costs && point->costs->scope)
        append_costs(content, point->costs);
    if (element)
        append_xml(content, "      <%s type=\"%s\" message=\"%s%s\">%s</%s>\n", element,
                   outcomes[point->outcome].type, outcomes[point->outcome].prefix, point->summary,
                   point->details, element);
    else if (*point->details)
        append_xml(content, "      <system-out>%s</system-out>\n", point->details);
    append_xml(xml, "    <testcase classname=\"%s.%s\" name=\"%s\" time=\"%.3f\"", suite,
               point->area, point->name, point->seconds);
    if (content->len > 0)
        g_string_append_printf(xml, ">\n%s    </testcase>\n", content->str);
    else
        g_string_append(xml, "/>\n");
}

static char *format_totals(const GPtrArray *points, double seconds)
{
    unsigned totals[POINT_OUTCOME_COUNT] = {0};
    for (guint i = 0; i < points->len; i++)
        totals[((const TestPoint *)points->pdata[i])->outcome]++;
    return g_strdup_printf(
        "tests=\"%u\" failures=\"%u\" errors=\"%u\" skipped=\"%u\" time=\"%.3f\"", points->len,
        totals[POINT_FAILED], totals[POINT_NO_VERDICT],
        totals[POINT_SKIPPED] + totals[POINT_KNOWN_FAILURE], seconds);
}

GString *render_junit(const RunResult *run)
{
    g_autoptr(GPtrArray) points = test_points_of_run(run);
    g_autofree char *totals = format_totals(points, run->seconds);
    g_autofree char *suite = text_printable(run->profiler_name ? run->profiler_name : "flametest");

    GString *xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    g_string_append_printf(xml, "<testsuites name=\"flametest\" %s>\n", totals);
    append_xml(xml, "  <testsuite name=\"%s\"", suite);
    g_string_append_printf(xml, " %s>\n", totals);
    append_properties(xml, run);
    for (guint i = 0; i < points->len; i++)
        append_point(xml, suite, points->pdata[i]);
    return g_string_append(xml, "  </testsuite>\n</testsuites>\n");
}
