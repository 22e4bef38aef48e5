#include "harness/judge/trial.h"

#include "harness/judge/measure.h"
#include "harness/judge/stalls.h"
#include "harness/judge/warm_up.h"
#include "harness/judge/wording.h"

#include <math.h>

enum {
    NEXT_TO_NO_SAMPLES = 10
};

// It is inconclusive, and wants another round, until it is decided.
typedef struct Trial {
    Verdict verdict;
    const Check *check;
    const Expectation *expectation;
    const JudgeSettings *settings;
    struct Trial *earlier; // in the same case; NULL for the first
    bool is_last;
    Weight weight;
    bool by_unplaced; // the samples of no phase gave that weight
    bool measured;
    double stalled_samples; // in the rounds that were measured
    LateStart late_start;   // in the last of those
    Measure measure;
    Suspects *suspects;
} Trial;

// Takes `message`.
static void set_message(Trial *trial, char *message)
{
    verdict_set(&trial->verdict, trial->verdict.result, message);
}

static void settle(Trial *trial, Result result)
{
    trial->verdict.wants_round = false;
    trial->verdict.result = result;
}

static void decide(Verdict *verdict, Result result, const char *reason)
{
    if (verdict->wants_round)
        verdict_set(verdict, result, g_strdup(reason));
    verdict->wants_round = false;
}

static bool is_range(const Check *check)
{
    return check->form == FORM_COUNTER_RANGE || check->form == FORM_FACT;
}

static bool is_share(const Check *check)
{
    return !is_range(check) && !check->phase.name;
}

// A check that never looks at a sample asks nothing of the profile's format.
static void require_of_format(Trial *trial, const Round *round)
{
    const Check *check = trial->check;
    const char *who = "this profile's format";
    unsigned case_needs = trial->expectation->needs | trial->settings->needs;
    verdict_require(&trial->verdict, case_needs & round->format_lacks, who);
    if (check_is_on_samples(check) || is_share(check))
        verdict_require(&trial->verdict, check->needs & round->format_lacks, who);
}

// The message for a counter that cannot be judged, or NULL.
static char *describe_doubt(const Check *check, const Round *round)
{
    Counter counter;
    CounterDoubt doubt = round_counter_doubt(round, check, &counter);
    return doubt ? wording_doubt(counter, doubt) : NULL;
}

static void require_counter(Trial *trial, const Round *round)
{
    const Evidence *evidence = round->evidence;
    double value;
    CounterSource source = round_counter(round, trial->check->counter, trial->check, &value);
    g_autofree char *doubt = describe_doubt(trial->check, round);
    if (!evidence->counters && !evidence->events.watched) {
        decide(&trial->verdict, RESULT_SKIP, "this needs the profiler's counters: give --counters");
    } else if (doubt && !trial->check->or_counted) {
        decide(&trial->verdict, RESULT_BROKEN, doubt);
    } else if (source == SOURCE_NONE && !trial->check->or_counted) {
        g_autofree char *message = wording_absent(trial->check, evidence->counters != NULL);
        decide(&trial->verdict, RESULT_FAIL, message);
    } else if (source == SOURCE_GLOBAL && round->settings->shared_profile) {
        decide(&trial->verdict, RESULT_UNSUPPORTED,
               "the counter is global, and in system mode it counts other programs too");
    } else if (source == SOURCE_GLOBAL && round->settings->counts_harness &&
               trial->check->at_most < INFINITY) {
        decide(&trial->verdict, RESULT_UNSUPPORTED,
               "the counter is global, and also counts the profiler's start. An upper limit "
               "needs `streams`, and a `url` under `counters`, in the adapter");
    }
}

// For a check that is not a range. It may change the tally to one that the bands can weigh.
static Bands bands_for(const Check *check, Tally *tally)
{
    if (check->phase.name)
        return check->is_brief ? bands_of_brief_phase(tally) : bands_of_phase(tally);
    // A counter can exceed the samples. Each count too many is a stray, like each one too few.
    if (check->share == 1 && tally->observed > tally->base)
        tally->observed = fmax(2 * tally->base - tally->observed, 0);
    return bands_of_share(tally, check->share);
}

static Weight weigh(const Check *check, Tally tally, Risks risks)
{
    if (is_range(check))
        return tally.observed < check->at_least  ? WEIGHT_TOO_LOW
               : tally.observed > check->at_most ? WEIGHT_TOO_HIGH
                                                 : WEIGHT_RIGHT;
    Bands bands = bands_for(check, &tally);
    return statistics_weigh(&tally, &bands, risks);
}

// The counts that gave the trial its weight.
static Tally deciding_tally(const Trial *trial)
{
    Tally tally = trial->measure.tally;
    if (!trial->by_unplaced)
        return tally;
    return (Tally){tally.observed,
                   .base = unplaced_taken(&trial->measure.unplaced, tally.observed)};
}

static bool is_borderline(const Trial *trial)
{
    Tally tally = deciding_tally(trial);
    Bands bands = bands_for(trial->check, &tally);
    return trial->weight == WEIGHT_BETWEEN || statistics_is_borderline(&tally, &bands);
}

static double expected_count(const Trial *trial)
{
    const Check *check = trial->check;
    Tally tally = deciding_tally(trial);
    if (is_range(check))
        return CLAMP(tally.observed, check->at_least, check->at_most);
    if (!check->phase.name)
        return check->share * tally.base;
    return tally.observed > tally.most ? fmax(tally.most, tally.base) : tally.base;
}

static bool is_too_high(const Trial *trial)
{
    const Tally *tally = &trial->measure.tally;
    return !trial->by_unplaced && tally->observed > fmax(expected_count(trial), tally->most);
}

static void judge_empty_share(Trial *trial, Risks risks)
{
    set_message(trial, wording_empty(trial->check, &trial->measure));
    if (exp(-trial->measure.least_due) <= risks.false_fail)
        settle(trial, RESULT_FAIL);
}

// Both weights must be right for a pass, and either can fail the check.
static Weight weigh_with_unplaced(Trial *trial, Weight of_count, Risks risks)
{
    const Measure *measure = &trial->measure;
    Weight of_unplaced = unplaced_weigh(&measure->unplaced, measure->tally.observed, risks);
    bool count_fails = of_count == WEIGHT_TOO_LOW || of_count == WEIGHT_TOO_HIGH;
    trial->by_unplaced = !count_fails && of_unplaced != WEIGHT_RIGHT &&
                         (of_count == WEIGHT_RIGHT || of_unplaced == WEIGHT_TOO_LOW);
    if (trial->by_unplaced)
        return of_unplaced;
    return of_count == WEIGHT_BETWEEN && of_unplaced == WEIGHT_UNDECIDED ? of_unplaced : of_count;
}

static void judge_counts(Trial *trial, const Round *round, Risks risks)
{
    const Measure *measure = &trial->measure;
    Weight weight = weigh(trial->check, measure->tally, risks);
    if (measure_counts_unplaced(trial->check, round->settings))
        weight = weigh_with_unplaced(trial, weight, risks);
    if (weight == WEIGHT_UNDECIDED && measure->tally.base >= ENOUGH_SAMPLES &&
        measure->tally.warm_up == 0)
        weight = WEIGHT_BETWEEN;
    trial->weight = weight;
    set_message(trial, trial->by_unplaced
                           ? wording_unplaced(measure, weight)
                           : wording_seen(trial->check, measure, round->settings, weight));
    if (weight == WEIGHT_TOO_LOW || weight == WEIGHT_TOO_HIGH)
        settle(trial, RESULT_FAIL);
    else if (weight == WEIGHT_RIGHT && measure->samples > 0)
        settle(trial, RESULT_PASS);
    else if (weight != WEIGHT_UNDECIDED) // a profiler that took no samples has proved nothing
        settle(trial, RESULT_INCONCLUSIVE);
}

static bool set_aside_for_stall(Trial *trial, const Round *round)
{
    if (stall_samples(round) == 0)
        return false;
    Measure own = {0};
    measure_add(&own, trial->check, trial->expectation, round);
    if (!stall_explains(round, trial->check, &own.tally))
        return false;
    verdict_set_aside(&trial->verdict, round, "the count was off");
    return true;
}

// A counter only adds to the stacks that match. If those are enough, it is not needed.
static bool set_aside_for_counter(const Trial *trial, const Round *round, Risks risks)
{
    if (!trial->check->or_counted || !round->evidence->has_company)
        return false;
    Measure own = {0};
    measure_add(&own, trial->check, trial->expectation, round);
    return own.tally.base == 0 || weigh(trial->check, own.tally, risks) != WEIGHT_RIGHT;
}

static void weigh_round(Trial *trial, const Round *round)
{
    const Check *check = trial->check;
    Risks risks = risks_of_round(round->number, trial->expectation->checks->len);
    require_of_format(trial, round);
    if (!round->evidence->truth && (check->phase.name || check->fact.name || check->process.name))
        decide(&trial->verdict, RESULT_SKIP, "this needs the workload's truth: give --truth");
    if (check_is_on_counter(check) || check->or_counted)
        require_counter(trial, round);
    if (!trial->verdict.wants_round || set_aside_for_counter(trial, round, risks) ||
        set_aside_for_stall(trial, round))
        return;

    double earlier_base = trial->measure.tally.base;
    measure_add(&trial->measure, check, trial->expectation, round);
    trial->measured = true;
    trial->verdict.samples = trial->measure.tally.base;
    if (check->phase.name)
        trial->stalled_samples +=
            stall_average_share(round) * (trial->measure.tally.base - earlier_base);
    bool base_is_empty = is_share(check) && trial->measure.tally.base == 0;
    if (base_is_empty)
        judge_empty_share(trial, risks);
    else
        judge_counts(trial, round, risks);
    // The stacks may pass without the counter, but cannot fail without it.
    char *doubt = check->or_counted && trial->verdict.result == RESULT_FAIL
                      ? describe_doubt(check, round)
                      : NULL;
    if (doubt) {
        set_message(trial, doubt);
        settle(trial, RESULT_BROKEN);
    }
    if (trial->verdict.result != RESULT_PASS && check_is_on_samples(check))
        measure_find_suspects(trial->suspects, check, trial->expectation, round, is_too_high(trial),
                              base_is_empty);
    if (trial->verdict.result == RESULT_FAIL && trial->weight == WEIGHT_TOO_LOW)
        trial->late_start = warm_up_find_late_start(round, check);
}

// A lost phase explains a lack of samples, which no further round or run would mend. So a trial
// that is short of them is not left inconclusive.
static void note_lost_phase(Trial *trial)
{
    if (trial->verdict.result != RESULT_INCONCLUSIVE || !trial->measured)
        return;
    double base = trial->measure.tally.base;
    bool is_starved =
        trial->verdict.wants_round && is_share(trial->check) && base < NEXT_TO_NO_SAMPLES;
    if (is_starved && base == 0) {
        settle(trial, RESULT_FAIL);
    } else if (is_starved || (trial->weight == WEIGHT_RIGHT && trial->measure.samples == 0)) {
        set_message(trial, g_strdup("the profiler lost a phase, which left too little to judge"));
        settle(trial, RESULT_SKIP);
    }
}

static void add_round(Verdict *verdict, const Round *round)
{
    Trial *last = (Trial *)verdict;
    weigh_round(last, round);
    if (!last->is_last)
        return;
    bool lost_a_phase = false;
    for (const Trial *trial = last; trial; trial = trial->earlier)
        lost_a_phase |= trial->check->form == FORM_PHASE && trial->check->level == LEVEL_MUST &&
                        trial->weight == WEIGHT_TOO_LOW;
    for (Trial *trial = last; lost_a_phase && trial; trial = trial->earlier)
        note_lost_phase(trial);
}

static const char *pool_that_fits(const Trial *trial)
{
    const Check *check = trial->check;
    const Tally *tally = &trial->measure.tally;
    // Warm-up that was not recognised would pass for a phase's samples, or for strays.
    if (check->level != LEVEL_MUST || check->or_counted || check->is_brief || tally->base <= 0 ||
        tally->warm_up != 0)
        return NULL;
    if (check->form == FORM_PHASE)
        return sampling_is_exact(&trial->settings->sampling) ? CHECK_SAMPLES_DUE : NULL;
    return check->form == FORM_SHARE && check->share == 1 ? CHECK_STRAY_STACKS : NULL;
}

static bool count_the_same_samples(const Check *a, const Check *b)
{
    if (a->form == FORM_PHASE)
        return g_str_equal(a->phase.name, b->phase.name);
    return g_str_equal(pattern_text(a->of), pattern_text(b->of)) &&
           g_strcmp0(a->process.name, b->process.name) == 0 &&
           g_strcmp0(a->thread_name, b->thread_name) == 0;
}

// The check of the whole run that it counts for, or NULL. No sample counts twice.
static const char *pool_of(const Trial *trial)
{
    const char *pool = pool_that_fits(trial);
    for (const Trial *earlier = trial->earlier; pool && earlier; earlier = earlier->earlier)
        if (g_strcmp0(pool_that_fits(earlier), pool) == 0 &&
            count_the_same_samples(earlier->check, trial->check))
            return NULL;
    return pool;
}

static GStrv functions_of(const Check *check)
{
    GPtrArray *functions = g_ptr_array_new();
    if (check->stack)
        pattern_list_functions(check->stack, functions);
    if (check->of)
        pattern_list_functions(check->of, functions);
    g_ptr_array_add(functions, NULL);
    return (GStrv)g_ptr_array_free(functions, FALSE);
}

static const char *hint_of(LateStart late_start)
{
    if (late_start == LATE_START_SEEN)
        return ". Only the first samples are wrong or missing: if the profiler may take that long "
               "to notice new code, set or raise `warmup_ms` in its adapter";
    return late_start == LATE_START_POSSIBLE
               ? ". If these are its first samples of new code, set `warmup_ms` in its adapter"
               : "";
}

static void fill(const Verdict *verdict, CheckResult *result)
{
    const Trial *trial = (const Trial *)verdict;
    const Check *check = trial->check;
    result->rule = wording_rule(check);
    g_free(result->message);
    result->message = g_strconcat(verdict->message, hint_of(trial->late_start), NULL);
    result->started_late = trial->late_start == LATE_START_SEEN;
    result->functions = functions_of(check);
    result->pool = g_strdup(pool_of(trial));
    unsigned needs = check->needs | trial->expectation->needs;
    result->needs = needs ? names_of_bits(ability_names, needs) : NULL;
    if (trial->measured) {
        result->observed = trial->measure.tally.observed;
        result->expected = round(expected_count(trial) * 100) / 100;
    }
    if (trial->measured && !is_range(check)) {
        result->base = round(deciding_tally(trial).base * 100) / 100;
        result->stalled = round(trial->stalled_samples * 100) / 100;
        result->is_share = is_share(check) && check_is_on_samples(check);
        result->is_borderline = is_borderline(trial);
    }
    if (trial->verdict.result == RESULT_FAIL || trial->verdict.result == RESULT_INCONCLUSIVE)
        suspects_pick(trial->suspects, result->near_stacks);
}

static void clear(Verdict *verdict)
{
    suspects_free(((Trial *)verdict)->suspects);
}

void trials_open(GPtrArray *verdicts, const Expectation *expectation, const JudgeSettings *settings)
{
    static const VerdictType type = {
        .add_round = add_round, .give_up = decide, .fill = fill, .clear = clear};
    Trial *last = NULL;
    for (guint i = 0; i < expectation->checks->len; i++) {
        const Check *check = expectation->checks->pdata[i];
        if (settings->only_check && !g_str_equal(settings->only_check, check->name))
            continue;
        Verdict verdict = {&type,
                           check->name,
                           .cause = check->cause,
                           .kind = check_kind(check),
                           .level = check->level,
                           .needs = check->needs | expectation->needs | settings->needs,
                           .result = RESULT_INCONCLUSIVE,
                           .message = g_strdup("it was not run"),
                           .wants_round = true};
        last = VERDICTS_ADD(verdicts, (Trial){verdict, check, expectation, settings, last,
                                              .suspects = suspects_new()});
    }
    if (last)
        last->is_last = true;
}
