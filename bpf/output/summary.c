#include "bpf/output/summary.h"

#include "lib/text.h"

#include <inttypes.h>
#include <math.h>

enum {
    LINES_OF_BUSIEST = 16 // with the others' row and the totals, about a screen
};

static uint64_t samples_of(const CounterSet *set)
{
    return set->value[COUNTER_SAMPLES_TAKEN];
}

// Rounded down, so that 100.0 means all.
static double percent_whole(const CounterSet *set)
{
    double whole = (double)set->value[COUNTER_UNWIND_COMPLETE];
    return samples_of(set) ? floor(1000 * whole / (double)samples_of(set)) / 10 : 0;
}

static bool is_reason(const CounterSet *set, Counter counter)
{
    bool explains =
        (counter > COUNTER_UNWIND_COMPLETE && (int)counter < UNWIND_OUTCOME_COUNT) ||
        counter == COUNTER_PROC_ERROR_PERMISSION ||
        (counter >= COUNTER_PYTHON_UNKNOWN_VERSION && counter <= COUNTER_PYTHON_TRUNCATED);
    return explains && set->value[counter] > 0;
}

static void append_totals(GString *text, const CounterSet *total)
{
    g_string_append_printf(text, "%" PRIu64 " samples, %.1f%% whole stacks, %" PRIu64 " lost",
                           samples_of(total), percent_whole(total),
                           total->value[COUNTER_SAMPLES_LOST]);
}

// Returns the number of lines.
static unsigned append_lines(GString *text, const char *pid, const char *name,
                             const CounterSet *set)
{
    unsigned lines = 1;
    g_string_append_printf(text, "%8s %8" PRIu64 " %6.1f%%  %s\n", pid, samples_of(set),
                           percent_whole(set), name);
    for (Counter reason = 0; reason < COUNTER_COUNT; reason++) {
        if (!is_reason(set, reason))
            continue;
        g_string_append_printf(text, "%17" PRIu64 "  %s: %s\n", set->value[reason],
                               counter_name(reason), counter_meaning(reason));
        lines++;
    }
    return lines;
}

static gint busiest_first(gconstpointer left, gconstpointer right)
{
    uint64_t a = samples_of(&(*(ProcessCounters *const *)left)->counters);
    uint64_t b = samples_of(&(*(ProcessCounters *const *)right)->counters);
    return (a < b) - (a > b);
}

GString *summary_table(const Counters *counters)
{
    g_autoptr(GPtrArray) sampled = g_ptr_array_new();
    for (guint i = 0; i < counters->processes->len; i++)
        if (samples_of(&((ProcessCounters *)counters->processes->pdata[i])->counters) > 0)
            g_ptr_array_add(sampled, counters->processes->pdata[i]);
    g_ptr_array_sort(sampled, busiest_first);

    GString *text = g_string_new("     PID  SAMPLES   WHOLE  NAME\n");
    guint shown = 0;
    for (unsigned lines = 0; shown < sampled->len; shown++) {
        if (lines >= LINES_OF_BUSIEST && shown + 1 < sampled->len)
            break;
        const ProcessCounters *process = sampled->pdata[shown];
        g_autofree char *pid = g_strdup_printf("%d", process->pid);
        g_autofree char *name = text_printable(process->comm);
        lines += append_lines(text, pid, name, &process->counters);
    }
    CounterSet others = {0};
    for (guint i = shown; i < sampled->len; i++)
        for (Counter counter = 0; counter < COUNTER_COUNT; counter++)
            others.value[counter] +=
                ((ProcessCounters *)sampled->pdata[i])->counters.value[counter];
    if (shown < sampled->len) {
        g_autofree char *name = g_strdup_printf("%u other processes", sampled->len - shown);
        append_lines(text, "", name, &others);
    }
    g_string_append(text, "flametest-record: ");
    append_totals(text, &counters->global);
    return g_string_append_c(text, '\n');
}

static void append_row(GString *page, const ProcessCounters *process)
{
    const CounterSet *set = &process->counters;
    g_autofree char *printable = text_printable(process->comm);
    g_autofree char *name = g_markup_escape_text(printable, -1);
    g_string_append_printf(page, "<tr><td>%d<td>%s<td>%" PRIu64 "<td>", process->pid, name,
                           samples_of(set));
    if (samples_of(set) > 0)
        g_string_append_printf(page, "%.1f%%", percent_whole(set));
    g_string_append(page, "<td>");
    for (Counter reason = 0; reason < COUNTER_COUNT; reason++)
        if (is_reason(set, reason))
            g_string_append_printf(page, "<div>%" PRIu64 ": %s (<code>%s</code>)</div>",
                                   set->value[reason], counter_meaning(reason),
                                   counter_name(reason));
    g_string_append_c(page, '\n');
}

GString *summary_page(const Counters *counters, bool is_running)
{
    GString *page = g_string_new(
        "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n"
        "<meta name=viewport content='width=device-width, initial-scale=1'>\n"
        "<title>flametest-record</title>\n<style>\n"
        ":root { color-scheme: light dark; font: 15px/1.4 system-ui, sans-serif }\n"
        "table { border-collapse: collapse }\n"
        "th, td { padding: .3em .8em; border-bottom: 1px solid #8886; text-align: left;\n"
        "         vertical-align: top }\n"
        "tr > :is(:nth-child(1), :nth-child(3), :nth-child(4)) { text-align: right }\n</style>\n");
    if (is_running)
        g_string_append(page, "<meta http-equiv=refresh content=2>\n");
    g_string_append_printf(
        page, "<h1>flametest-record</h1>\n<p>%s: ", is_running ? "Sampling" : "Finished");
    append_totals(page, &counters->global);
    g_string_append(page, ".\n<table>\n<tr><th>Pid<th>Name<th>Samples<th>Whole stacks"
                          "<th>Why the others stop short\n");
    for (guint i = 0; i < counters->processes->len; i++)
        append_row(page, counters->processes->pdata[i]);
    return g_string_append(page, "</table>\n</html>\n");
}
