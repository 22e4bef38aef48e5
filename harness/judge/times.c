// When a profile says that it was recorded: its start, its duration and its samples' timestamps.
#include "harness/judge/value_aspects.h"

#include <math.h>

#define SECOND_NS 1e9

// Room for coarse clocks, and for the conversion from one clock to another.
#define SLACK_NS 20e6

// A recording may begin a little after the profiler has said that it is ready.
#define COVER_SLACK_NS 50e6
#define COVER_SLACK_PERIODS 3

// A profile with fewer of its samples has lost some of the work, which other checks report. Its
// times may be true of what is left.
#define LEAST_SHARE_OF_WORK 0.75

// A thread cannot use more CPU time than passes. The factor is room for timers that fire in bursts.
#define MOST_CROWDING 4
#define FEWEST_TIMESTAMPS 50

// Nanoseconds since 1970.
typedef struct {
    double from, to;
} Span;

#define NO_SPAN ((Span){INFINITY, -INFINITY})

typedef struct {
    const Round *round;
    const Truth *truth;
    Inspection *inspection;
    Span run;  // from the profiler's start until its output was read; endless in `verify`
    Span work; // from the first phase to the last
    double slack_ns, cover_slack_ns;
    bool has_all_work;
} Times;

static Span span_between(Moment from, Moment to)
{
    return (Span){(double)from.real_ns, (double)to.real_ns};
}

static Span span_of(const Timestamps *timestamps)
{
    return timestamps->count > 0 ? (Span){(double)timestamps->first_ns, (double)timestamps->last_ns}
                                 : NO_SPAN;
}

static Span hull(Span one, Span other)
{
    return (Span){fmin(one.from, other.from), fmax(one.to, other.to)};
}

// How far the date was set, forth or back, between two moments.
static double clock_step_ns(Moment one, Moment other)
{
    if (one.real_ns == 0 || other.real_ns == 0)
        return 0;
    return fabs((double)(one.real_ns - other.real_ns) -
                (double)(one.monotonic_ns - other.monotonic_ns));
}

static Times times_of(const Round *round, Inspection *inspection)
{
    const Events *events = &round->evidence->events;
    const Truth *truth = round->evidence->truth;
    double step_ns = fmax(clock_step_ns(truth->times.attached, truth->times.finished),
                          clock_step_ns(events->began, events->ended));
    return (Times){
        .round = round,
        .truth = truth,
        .inspection = inspection,
        .run = events->ended.real_ns ? span_between(events->began, events->ended)
                                     : (Span){-INFINITY, INFINITY},
        .work = span_between(truth->times.work_began, truth->times.work_ended),
        .slack_ns = SLACK_NS + step_ns,
        .cover_slack_ns =
            COVER_SLACK_NS + COVER_SLACK_PERIODS * round_sampling(round)->period + step_ns,
        .has_all_work = round->samples >= LEAST_SHARE_OF_WORK * round->due,
    };
}

// Free it.
static char *length_in_words(double ns)
{
    static const struct {
        double ns;
        const char *name;
    } units[] = {{31557600e9, "years"}, {86400e9, "days"}, {3600e9, "h"}, {1e9, "s"}, {1e6, "ms"}};
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(units) && fabs(ns) < 2 * units[i].ns)
        i++;
    return g_strdup_printf("%.4g %s", ns / units[i].ns, units[i].name);
}

// Says "SUBJECT LENGTH RELATION" if the gap is larger than the slack.
static void refuse_gap(const Times *times, double gap_ns, double slack_ns, const char *subject,
                       const char *relation)
{
    if (gap_ns <= slack_ns)
        return;
    g_autofree char *gap = length_in_words(gap_ns);
    inspection_wrong(times->inspection, "%s %s %s", subject, gap, relation);
}

static bool is_about_workload(const Times *times, const Interval *interval)
{
    const GArray *processes = times->truth->processes;
    for (guint i = 0; interval->pid != 0 && i < processes->len; i++)
        if (g_array_index(processes, TruthProcess, i).pid == interval->pid)
            return true;
    return interval->pid == 0;
}

// Some writers know only whole seconds.
static double rounding_of(const Interval *interval)
{
    int64_t second_ns = (int64_t)SECOND_NS;
    return (interval->start_ns % second_ns == 0) * SECOND_NS +
           (interval->duration_ns != 0 && interval->duration_ns % second_ns == 0) * SECOND_NS;
}

static void inspect_interval(const Times *times, const Interval *interval)
{
    double slack_ns = times->slack_ns + rounding_of(interval);
    double start = (double)interval->start_ns, end = start + (double)interval->duration_ns;
    refuse_gap(times, times->run.from - start, slack_ns, "the profile starts", "before the run");
    refuse_gap(times, start - times->run.to, slack_ns, "the profile starts", "after the run");
    refuse_gap(times, end - times->run.to, slack_ns, "the profile ends", "after the run");
    Span samples = span_of(&interval->timestamps);
    refuse_gap(times, start - samples.from, slack_ns, "a sample is dated",
               "before the start of its profile");
    if (interval->duration_ns != 0)
        refuse_gap(times, samples.to - end, slack_ns, "a sample is dated",
                   "after the end of its profile");
}

// Only the profiles of one process are compared: one report can give each its own start.
static void inspect_order(const Times *times, const Interval *interval, GHashTable *latest)
{
    const Interval *before = g_hash_table_lookup(latest, &interval->pid);
    if (before && before->file == interval->file && interval->pid != 0)
        refuse_gap(times, (double)before->start_ns - (double)interval->start_ns, times->slack_ns,
                   "a profile starts", "before the one that was written before it");
    g_hash_table_insert(latest, (gpointer)&interval->pid, (gpointer)interval);
}

// What a profile must cover. An agent may send nothing for an idle stretch or an idle process.
static Span span_to_cover(const Times *times, unsigned intervals, bool are_spans_of_samples)
{
    const TruthTimes *truth = &times->truth->times;
    bool is_one_recording =
        intervals == 1 && times->truth->processes->len == 1 && !round_is_shared(times->round);
    return is_one_recording || are_spans_of_samples ? span_between(truth->attached, truth->finished)
                                                    : times->work;
}

// A recording never begins and ends with a sample to the nanosecond.
static bool is_span_of_samples(const Interval *interval)
{
    const Timestamps *samples = &interval->timestamps;
    return samples->count > 1 && samples->first_ns == interval->start_ns &&
           (uint64_t)samples->last_ns - (uint64_t)samples->first_ns ==
               (uint64_t)interval->duration_ns;
}

static void inspect_cover(const Times *times, Span stated, Span due, double rounding_ns)
{
    double slack_ns = times->cover_slack_ns + rounding_ns;
    refuse_gap(times, due.from - stated.to, slack_ns, "the profile ends", "before the work began");
    refuse_gap(times, stated.from - due.to, slack_ns, "the profile starts", "after the work ended");
    if (!times->has_all_work)
        return;
    refuse_gap(times, stated.from - due.from, slack_ns, "the profile starts",
               "after the workload was let go");
    refuse_gap(times, due.to - stated.to, slack_ns, "the profile ends",
               "before the workload was done");
}

static void inspect_duration_alone(const Times *times, const Interval *interval)
{
    refuse_gap(times, (double)interval->duration_ns - (times->run.to - times->run.from),
               times->slack_ns + rounding_of(interval) - SECOND_NS, "the duration is",
               "longer than the run");
    inspection_right(times->inspection, "the duration fits in the run");
}

static void inspect_intervals(const Times *times)
{
    const GArray *intervals = times->round->evidence->profile->timing.intervals;
    g_autoptr(GHashTable) latest = g_hash_table_new(g_int_hash, g_int_equal);
    Span stated = NO_SPAN;
    double rounding_ns = 0;
    unsigned count = 0;
    bool are_spans_of_samples = true;
    for (guint i = 0; i < intervals->len; i++) {
        const Interval *interval = &g_array_index(intervals, Interval, i);
        if (!is_about_workload(times, interval))
            continue;
        refuse_gap(times, -(double)interval->duration_ns, 0, "the duration is", "below zero");
        if (interval->start_ns == 0) {
            if (interval->duration_ns != 0 && isfinite(times->run.to))
                inspect_duration_alone(times, interval);
            continue;
        }
        inspect_interval(times, interval);
        inspect_order(times, interval, latest);
        double start = (double)interval->start_ns;
        double end = interval->duration_ns ? start + (double)interval->duration_ns : INFINITY;
        stated = hull(stated, (Span){start, end});
        rounding_ns = fmax(rounding_ns, rounding_of(interval));
        are_spans_of_samples &= is_span_of_samples(interval);
        count++;
    }
    if (count == 0)
        return;
    inspect_cover(times, stated, span_to_cover(times, count, are_spans_of_samples), rounding_ns);
    inspection_right(times->inspection,
                     "the profile's time lies within the run, and covers the work");
}

static void inspect_dates(const Times *times, Span samples)
{
    refuse_gap(times, times->run.from - samples.from, times->slack_ns, "a sample is dated",
               "before the run");
    refuse_gap(times, samples.to - times->run.to, times->slack_ns, "a sample is dated",
               "after the run");
    if (!times->has_all_work || times->round->samples < FEWEST_TIMESTAMPS)
        return;
    refuse_gap(times, times->work.from - samples.to, times->cover_slack_ns,
               "the last sample is dated", "before the work began");
    refuse_gap(times, samples.from - times->work.to, times->cover_slack_ns,
               "the first sample is dated", "after the work ended");
}

static double most_timestamps_of_a_thread(const Round *round)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(g_int_hash, g_int_equal);
    gsize most = 0;
    for (guint i = 0; i < round->stacks->len; i++) {
        Stack *stack = round->stacks->pdata[i];
        gsize count =
            GPOINTER_TO_SIZE(g_hash_table_lookup(counts, &stack->tid)) + stack->timestamps.count;
        g_hash_table_insert(counts, &stack->tid, GSIZE_TO_POINTER(count));
        most = stack->tid != 0 ? MAX(most, count) : most;
    }
    return (double)most;
}

// perf's clock and samply's have no known origin, so only the length can be judged.
static void inspect_length(const Times *times, double length_ns)
{
    const Round *round = times->round;
    refuse_gap(times, length_ns - (times->run.to - times->run.from), times->slack_ns,
               "the timestamps span", "more than the whole run took");
    double count = most_timestamps_of_a_thread(round);
    double period_ns = fmin(round_sampling(round)->period, round->cpu_ns / round->samples);
    if (count < FEWEST_TIMESTAMPS || length_ns * MOST_CROWDING >= count * period_ns)
        return;
    g_autofree char *length = length_in_words(length_ns);
    g_autofree char *cpu_time = length_in_words(count * period_ns);
    inspection_wrong(times->inspection,
                     "the timestamps span %s, though one thread alone has samples for %s", length,
                     cpu_time);
}

static void inspect_timestamps(const Times *times)
{
    const Round *round = times->round;
    Timestamps all = {0};
    for (guint i = 0; i < round->stacks->len; i++)
        timestamps_merge(&all, &((const Stack *)round->stacks->pdata[i])->timestamps);
    if (all.count == 0)
        return;
    Span samples = span_of(&all);
    if (round->evidence->profile->timing.timestamps_are_dates)
        inspect_dates(times, samples);
    inspect_length(times, samples.to - samples.from);
    inspection_right(times->inspection, "the timestamps fit the run");
}

static void inspect(const Round *round, Inspection *inspection)
{
    const Truth *truth = round->evidence->truth;
    if (!round->evidence->profile->timing.carries_times) {
        inspection_cannot(inspection, RESULT_UNSUPPORTED, "this profile's format holds no times");
    } else if (!truth || truth->times.finished.real_ns == 0) {
        inspection_cannot(inspection, RESULT_SKIP, "no truth says when the workload ran");
    } else {
        inspection_cannot(inspection, RESULT_SKIP, "the profile states no start and no timestamps");
        Times times = times_of(round, inspection);
        inspect_intervals(&times);
        inspect_timestamps(&times);
    }
}

const Aspect times_aspect = {
    .name = "profile/times",
    .rule = "the start, the duration and the timestamps lie within the run, and cover the work",
    .cause =
        "A time is in another unit than the format's, counts from the boot instead of 1970, or "
        "is taken from the first and last samples instead of the recording.",
    .inspect = inspect,
};
