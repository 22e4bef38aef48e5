#include "harness/formats/measures.h"

#include "lib/input/scan.h"

#include <string.h>

Measured measures_type(const char *type)
{
    static const char *const on_cpu[] = {
        "*cpu*", "*CPU*", "*cycles*", "task-clock*", "[ic]timer", "perf_events", NULL,
    };
    static const char *const samples[] = {"sample", "samples", NULL};
    static const char *const unsaid[] = {
        "", "time", "count", "event", "events", "period", "interval", "frequency", NULL,
    };
    if (scan_matches_any(type, on_cpu) && !strstr(type, "off"))
        return MEASURES_CPU;
    return g_strv_contains(samples, type)  ? MEASURES_SAMPLES
           : g_strv_contains(unsaid, type) ? MEASURES_UNSAID
                                           : MEASURES_OTHER;
}

int measures_rank(const char *type)
{
    static const char *const all_cpu[] = {"cpu",        "CPU",         "cpu[-_]time",
                                          "cpu-clock*", "task-clock*", NULL};
    return strstr(type, "sample") ? 2 : scan_matches_any(type, all_cpu);
}

double measures_events_per_sample(const char *type, const char *period_type,
                                  const char *period_unit, int64_t period)
{
    bool counts_events = measures_rank(type) == 0 && strcmp(type, period_type) == 0 &&
                         measures_unit_ns(period_unit) == 0;
    return counts_events && period > 0 ? (double)period : 1;
}

uint64_t measures_unit_ns(const char *unit)
{
    static const struct {
        const char *name, *symbol;
        uint64_t ns;
    } units[] = {
        {"nanoseconds", "ns", 1},
        {"microseconds", "us", 1000},
        {"milliseconds", "ms", 1000000},
        {"seconds", "s", 1000000000},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
        if (strcmp(unit, units[i].name) == 0 || strcmp(unit, units[i].symbol) == 0)
            return units[i].ns;
    return 0;
}

uint64_t measures_period_ns(int64_t period, const char *unit)
{
    uint64_t ns;
    return period > 0 && g_uint64_checked_mul(&ns, period, measures_unit_ns(unit)) ? ns : 0;
}

// "sched:sched_switch", but not "cycles:upp".
static bool is_tracepoint(const char *event)
{
    const char *colon = strchr(event, ':');
    return colon && !scan_only(colon + 1, "ukhIGHpPSDWebR:");
}

const char *measures_perf_event(const char *event)
{
    static const char *const families[] = {
        "cpu-clock", "task-clock", "cycles", "clk_unhalted", "instructions", "ibs_op", "event=",
    };
    if (is_tracepoint(event))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(families); i++)
        if (strstr(event, families[i]))
            return families[i];
    bool is_raw = event[0] == 'r' && strspn(event + 1, SCAN_HEX_DIGITS) == strcspn(event + 1, ":");
    return is_raw ? "raw" : NULL;
}
