#include "harness/judge/wording.h"

#include <math.h>

static void append_scope(GString *text, const Check *check)
{
    if (check->process.name)
        g_string_append_printf(text, " in the process '%s'", check->process.name);
    if (check->thread_name)
        g_string_append_printf(text, " in threads named '%s'", check->thread_name);
}

// "the samples in the process 'child' that match [a]"
static void append_base(GString *text, const Check *check)
{
    g_string_append(text, "samples");
    append_scope(text, check);
    if (check->of)
        g_string_append_printf(text, " that match %s", pattern_text(check->of));
}

static void append_range(GString *text, const Check *check)
{
    if (check->at_least == check->at_most)
        g_string_append_printf(text, " is %.15g", check->at_least);
    else if (isinf(check->at_most))
        g_string_append_printf(text, " is at least %.15g", check->at_least);
    else if (isinf(check->at_least))
        g_string_append_printf(text, " is at most %.15g", check->at_most);
    else
        g_string_append_printf(text, " is from %.15g to %.15g", check->at_least, check->at_most);
}

static void append_share(GString *text, double share)
{
    if (share == 0 || share == 1)
        g_string_append(text, share == 0 ? "none" : "all");
    else
        g_string_append_printf(text, "%.3g%%", 100 * share);
}

static void append_subject(GString *text, const Check *check)
{
    if (check->form == FORM_FACT)
        g_string_append_printf(text, "the workload's count of '%s'", check->fact.name);
    else
        g_string_append_printf(text, "the counter %s", counter_name(check->counter));
    append_scope(text, check);
}

char *wording_rule(const Check *check)
{
    GString *text = g_string_new(NULL);
    if (!check_is_on_samples(check))
        append_subject(text, check);
    switch (check->form) {
    case FORM_PHASE:
        append_base(text, check);
        g_string_append_printf(text, " that match %s account for the CPU time of the phase '%s'",
                               pattern_text(check->stack), check->phase.name);
        break;
    case FORM_SHARE:
    case FORM_NEVER:
        g_string_append(text, "of the ");
        append_base(text, check);
        g_string_append(text, ", ");
        append_share(text, check->share);
        g_string_append_printf(text, " match %s", pattern_text(check->stack));
        if (check->or_counted)
            g_string_append_printf(text, ", or are counted in %s", counter_name(check->counter));
        break;
    case FORM_COUNTER_PHASE:
        g_string_append_printf(text, " accounts for the CPU time of the phase '%s'",
                               check->phase.name);
        break;
    case FORM_COUNTER_SHARE:
        g_string_append(text, " counts ");
        append_share(text, check->share);
        g_string_append(text, " of the samples");
        break;
    case FORM_COUNTER_RANGE:
    case FORM_FACT:
        append_range(text, check);
    }
    return g_string_free(text, FALSE);
}

static double percent(double part, double whole)
{
    return round(1000 * part / whole) / 10;
}

// Says so if the workload has no samples at all, and whose the profile's are.
static bool append_no_samples(GString *text, const Measure *measure, const char *before)
{
    if (measure->samples > 0)
        return false;
    g_string_append(text, before);
    if (measure->strangers > 0)
        g_string_append_printf(text,
                               "none of the profile's %.0f samples is from this workload's "
                               "processes: the profiler missed them, or the profile is from "
                               "another run than the truth",
                               measure->strangers);
    else
        g_string_append(text, "the profile has no samples of the workload");
    return true;
}

static bool has_range(const Tally *tally)
{
    return round(tally->most) > round(tally->base);
}

static void append_rate(GString *text, const JudgeSettings *settings)
{
    RateRange rate = sampling_range(&settings->sampling);
    double hz = sampling_hz(&settings->sampling);
    if (rate.slowest < rate.fastest)
        g_string_append_printf(text, " at %.0f to %.0f Hz", rate.slowest * hz, rate.fastest * hz);
    else
        g_string_append_printf(text, " at %.6g Hz", hz);
    if (settings->sampling.exactness == PERIOD_MEASURED)
        g_string_append(text, " (as in the control)");
    else if (settings->hz_origin)
        g_string_append_printf(text, " (%s)", settings->hz_origin);
}

static void append_phase(GString *text, const Check *check, const Measure *measure,
                         const JudgeSettings *settings)
{
    const Tally *tally = &measure->tally;
    if (check_is_on_samples(check))
        g_string_append_printf(text, "%.0f matching sample%s", tally->observed,
                               round(tally->observed) == 1 ? "" : "s");
    else
        g_string_append_printf(text, "a count of %.0f", tally->observed);
    bool is_range = has_range(tally);
    if (isinf(tally->most))
        g_string_append_printf(text, " where at least %.0f", tally->base);
    else if (is_range)
        g_string_append_printf(text, " where %.0f to %.0f", tally->base, tally->most);
    else
        g_string_append_printf(text, " where %.0f", tally->base);
    g_autofree char *amount = sampling_describe_amount(&settings->sampling, measure->amount);
    g_string_append_printf(text, " were due for %s", amount);
    if (is_range && isfinite(tally->most))
        g_string_append_printf(text, " and %.0f ms of elapsed time", measure->wall_ns / 1e6);
    append_rate(text, settings);
    // A count inside a range is a percentage of nothing.
    if (tally->observed > 0 && tally->base > 0 && (!is_range || tally->observed < tally->base))
        g_string_append_printf(text, ": %g%%%s", percent(tally->observed, tally->base),
                               is_range ? " of the fewest" : "");
    else if (is_range && tally->observed > tally->most)
        g_string_append_printf(text, ": %g%% of the most", percent(tally->observed, tally->most));
}

static void append_share_seen(GString *text, const Check *check, const Tally *tally)
{
    bool count_misses = check_is_on_samples(check) && check->share == 1;
    double count = count_misses ? tally->base - tally->observed : tally->observed;
    if (!check_is_on_samples(check))
        g_string_append_printf(text, "a count of %.0f for %.0f samples", count, tally->base);
    else
        g_string_append_printf(text, "%.0f of %.0f samples %s", count, tally->base,
                               check->or_counted ? "neither match nor are counted"
                               : count_misses    ? "do not match"
                                                 : "match");
    g_string_append_printf(text, ": %g%%", percent(count, tally->base));
}

static void append_right_band(GString *text, const Check *check)
{
    Tally plain = {.base = 1};
    Bands bands = check->phase.name ? bands_of_phase(&plain) : bands_of_share(&plain, check->share);
    if (isinf(bands.right_low))
        g_string_append_printf(text, "; up to %g%% is right", percent(bands.right_high, 1));
    else if (isinf(bands.right_high) && check_is_on_samples(check))
        g_string_append_printf(text, "; up to %g%% is right", percent(1 - bands.right_low, 1));
    else
        g_string_append_printf(
            text, "; %g%% to %g%% is right", percent(bands.right_low, 1),
            percent(isinf(bands.right_high) ? 2 - bands.right_low : bands.right_high, 1));
}

char *wording_seen(const Check *check, const Measure *measure, const JudgeSettings *settings,
                   Weight weight)
{
    GString *text = g_string_new(NULL);
    bool is_range = check->form == FORM_FACT || check->form == FORM_COUNTER_RANGE;
    if (is_range)
        g_string_append_printf(text, "it is %.15g", measure->tally.observed);
    else if (check->phase.name)
        append_phase(text, check, measure, settings);
    else
        append_share_seen(text, check, &measure->tally);

    if (append_no_samples(text, measure, "; ") || is_range || weight == WEIGHT_RIGHT)
        return g_string_free(text, FALSE);
    const Tally *tally = &measure->tally;
    bool is_low = tally->observed < tally->base;
    if (!has_range(tally) && (tally->observed > 0 || !check->phase.name))
        append_right_band(text, check);
    else if (tally->observed > 0 && (is_low || tally->observed > tally->most))
        g_string_append(text, is_low ? "; 90% or more is right" : "; up to 110% is right");
    if (weight == WEIGHT_TOO_LOW && tally->most > 0 && settings->hz_origin &&
        measure->samples < tally->base)
        g_string_append(text,
                        ". If the profiler samples more slowly than that, give its rate with --hz");
    if (weight == WEIGHT_BETWEEN)
        g_string_append(text, ". That is off, but not far enough to be clearly wrong");
    // With so much warm-up, more samples would not help.
    if (weight == WEIGHT_UNDECIDED && measure->tally.warm_up > 0.1 * measure->tally.base)
        g_string_append_printf(text,
                               ". Up to %.0f of them may be from the warm-up, as they have neither "
                               "a name nor a timestamp that tells",
                               measure->tally.warm_up);
    else if (weight == WEIGHT_UNDECIDED)
        g_string_append(text, ". That is too few samples to tell right from clearly wrong");
    return g_string_free(text, FALSE);
}

char *wording_unplaced(const Measure *measure, Weight weight)
{
    const Unplaced *unplaced = &measure->unplaced;
    double matching = measure->tally.observed, taken = unplaced_taken(unplaced, matching);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%.0f samples match, but %.0f of the workload's %.0f belong to no phase",
                    matching, unplaced->samples, measure->samples);
    if (weight == WEIGHT_UNDECIDED) {
        g_string_append(text, ". The phase is too short to tell its broken stacks from the samples "
                              "of start-up and of other threads");
        return g_string_free(text, FALSE);
    }
    if (taken > matching)
        g_string_append_printf(
            text,
            ", and the time outside the phases explains at most %.0f. So at most "
            "%g%% of this phase's samples match; 90%% or more is right",
            unplaced->explained, percent(matching, taken));
    if (weight == WEIGHT_BETWEEN)
        g_string_append(text, ". That is off, but not far enough to be clearly wrong");
    return g_string_free(text, FALSE);
}

char *wording_empty(const Check *check, const Measure *measure)
{
    GString *text = g_string_new(NULL);
    if (!append_no_samples(text, measure, "")) {
        g_string_append_printf(text, "the workload has %.0f samples, but there are no ",
                               measure->samples);
        append_base(text, check);
    }
    return g_string_free(text, FALSE);
}

char *wording_absent(const Check *check, bool any_counters)
{
    if (!any_counters)
        return g_strdup("the profiler wrote no counters");
    GString *text = g_string_new(NULL);
    append_subject(text, check);
    g_string_append(text, " is not reported for this workload; write a count of 0 out, or map the "
                          "counter in the adapter");
    return g_string_free(text, FALSE);
}

char *wording_doubt(Counter counter, CounterDoubt doubt)
{
    static const char *const reasons[] = {
        [DOUBT_ABSENT] = "it is not there, and nothing shows that the profiler leaves a count of 0 "
                         "out. Correct or remove its name under `counters` in the adapter, or "
                         "write the 0 out",
        [DOUBT_EMPTY] = "the profiler's page or file of counters was empty",
        [DOUBT_RENAMED] = "the profiler has the name that `counters` in the adapter gives for it "
                          "only with a prefix. Correct that name",
        [DOUBT_RESET] = "it fell during the work, so it was reset or is no counter",
        [DOUBT_VANISHED] = "it was there before the work, and gone after it",
    };
    return g_strdup_printf("the counter %s was not judged: %s", counter_name(counter),
                           reasons[doubt]);
}
