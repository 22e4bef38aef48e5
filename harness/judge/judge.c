#include "harness/judge/judge.h"

#include "harness/judge/account.h"
#include "harness/judge/aspects.h"
#include "harness/judge/outcome.h"
#include "harness/judge/overview.h"
#include "harness/judge/presence.h"
#include "harness/judge/statistics.h"
#include "harness/judge/survival.h"
#include "harness/judge/trial.h"
#include "harness/judge/truth_names.h"
#include "harness/judge/warm_up.h"

#include <math.h>

enum {
    SHORTEST_PHASE_MS = 100,
    MAX_GROWTH_A_ROUND = 4, // of the pooled CPU time
    MAX_GROWTH = 64,
    MEASURING_ROUND_SAMPLES = 800, // tell a rate to within a tenth
};

// Checks appear in results in this order. `has` knows the names with a slash that a type adds.
static const struct {
    VerdictsOpen *open;
    bool (*has)(const char *name);
} types[] = {
    {trials_open, NULL},         {aspects_open, aspects_has}, {presence_open, presence_has},
    {account_open, account_has}, {survival_open, NULL},
};

struct Judge {
    char *case_id;
    const Expectation *expectation;
    JudgeSettings settings;
    GPtrArray *verdicts;
    Overview *overview;
    char *note; // what a workload that ran well has to say of its run
    bool is_unsupported;
    unsigned ruled_out_by;            // Ability: those whose lack makes it so
    unsigned rounds, repeated_rounds; // the second were rejected, and are not among the first
    unsigned pooled_cpu_ms, next_cpu_ms;
};

#define FOR_EACH_VERDICT(verdict, judge)                                                           \
    for (Verdict **next = (Verdict **)(judge)->verdicts->pdata,                                    \
                 **end = next + (judge)->verdicts->len, *verdict;                                  \
         next < end && ((verdict) = *next); next++)

static void give_up_on_profiles(Judge *judge, Result result, const char *reason)
{
    FOR_EACH_VERDICT (verdict, judge)
        if (verdict_needs_profile(verdict))
            verdict_give_up(verdict, result, reason);
}

void judge_abandon(Judge *judge, Result result, const char *reason)
{
    FOR_EACH_VERDICT (verdict, judge)
        verdict_give_up(verdict, result, reason);
    judge->is_unsupported = result == RESULT_UNSUPPORTED;
    judge->next_cpu_ms = 0;
}

static unsigned first_cpu_ms(const Judge *judge)
{
    const Sampling *sampling = &judge->settings.sampling;
    double samples =
        sampling->exactness == PERIOD_ON_TRIAL ? MEASURING_ROUND_SAMPLES : FIRST_ROUND_SAMPLES;
    return CLAMP(ceil(samples * sampling_planned_period(sampling) / 1e6), SHORTEST_PHASE_MS, 1e6);
}

// Settles what the profiler's `lacks` rule out, before anything runs.
static void apply_lacks(Judge *judge)
{
    unsigned lacks = judge->settings.lacks;
    unsigned missing = (judge->expectation->needs | judge->settings.needs) & lacks;
    bool worth_running = false;
    FOR_EACH_VERDICT (verdict, judge) {
        missing |= verdict->wants_round ? verdict->needs & lacks : 0;
        verdict_require(verdict, verdict->needs & lacks, "the profiler");
        worth_running |= verdict->wants_round;
    }
    if (missing && !worth_running) {
        g_autofree char *names = names_of_bits(ability_names, missing);
        g_autofree char *reason = g_strconcat("the profiler lacks ", names, NULL);
        judge_abandon(judge, RESULT_UNSUPPORTED, reason);
        judge->ruled_out_by = missing;
    }
}

static void rule_out_by_runtime(Judge *judge)
{
    g_autofree char *reason = g_strconcat("the profiler does not claim the runtime ",
                                          judge->expectation->runtime->name, NULL);
    judge_abandon(judge, RESULT_UNSUPPORTED, reason);
}

bool judge_has_automatic_check(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (types[i].has && types[i].has(name))
            return true;
    return false;
}

Judge *judge_new(const char *case_id, const Expectation *expectation, const JudgeSettings *settings)
{
    Judge *judge = g_new(Judge, 1);
    *judge = (Judge){
        .case_id = g_strdup(case_id),
        .expectation = expectation,
        .settings = *settings,
        .verdicts = verdicts_new(),
        .overview = overview_new(),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        types[i].open(judge->verdicts, expectation, &judge->settings);
    judge->next_cpu_ms = first_cpu_ms(judge);
    if (settings->lacks_runtime)
        rule_out_by_runtime(judge);
    else
        apply_lacks(judge);
    return judge;
}

void judge_free(Judge *judge)
{
    if (!judge)
        return;
    g_ptr_array_unref(judge->verdicts);
    overview_free(judge->overview);
    g_free(judge->note);
    g_free(judge->case_id);
    g_free(judge);
}

unsigned judge_next_cpu_ms(const Judge *judge)
{
    return judge->next_cpu_ms;
}

// The pooled time doubles, or grows faster while a check has fewer samples than a first round's.
static unsigned plan_next_round(const Judge *judge)
{
    double fewest = INFINITY;
    FOR_EACH_VERDICT (verdict, judge)
        if (verdict->wants_round)
            fewest = fmin(fewest, verdict->samples);
    if (isinf(fewest) || judge->rounds >= MAX_ROUNDS ||
        judge->rounds == judge->settings.most_rounds)
        return 0;
    double growth = CLAMP(FIRST_ROUND_SAMPLES / fmax(fewest, 1), 2, MAX_GROWTH_A_ROUND);
    double pooled_ms = fmin(ceil(judge->pooled_cpu_ms * growth), first_cpu_ms(judge) * MAX_GROWTH);
    return (unsigned)pooled_ms - judge->pooled_cpu_ms;
}

// Many profilers never give lines. One that gave them in the control has lost them, and fails.
static void excuse_missing_lines(Judge *judge, const Round *round)
{
    if (!round->has_no_lines || judge->settings.gives_lines)
        return;
    const char *who = round->evidence->profile->has_place_for_lines
                          ? "what the profiler wrote, though not its format,"
                          : "this profile's format";
    FOR_EACH_VERDICT (verdict, judge)
        verdict_require(verdict, verdict->needs & ABILITY_LINES, who);
}

static bool is_rejected(Judge *judge, const Round *round)
{
    FOR_EACH_VERDICT (verdict, judge)
        if (verdict->type->rejects_round && verdict->type->rejects_round(verdict, round))
            return true;
    return false;
}

static void weigh_round(Judge *judge, const Round *round)
{
    const Blame *blame = round->blame;
    if (blame->can_weigh) {
        if (round_is_shared(round) && (round->format_lacks & ABILITY_PIDS))
            give_up_on_profiles(
                judge, RESULT_BROKEN,
                "this case cannot be judged: in system mode only pids tell its "
                "samples from other programs', and this profile's format holds none");
        excuse_missing_lines(judge, round);
        overview_add_costs(judge->overview, round);
    }
    FOR_EACH_VERDICT (verdict, judge)
        if (verdict->type->add_round && (blame->can_weigh || !verdict_needs_profile(verdict)))
            verdict->type->add_round(verdict, round);
    if (blame->undecided.message)
        give_up_on_profiles(judge, blame->undecided.result, blame->undecided.message);
}

// A profiler for one runtime need not see a phase in another.
static bool is_unclaimed_phase(const Judge *judge, const char *phase)
{
    bool is_named = false, is_claimed = false;
    for (guint i = 0; i < judge->expectation->checks->len; i++) {
        const Check *check = judge->expectation->checks->pdata[i];
        bool names_it = g_strcmp0(check->phase.name, phase) == 0;
        is_named |= names_it;
        is_claimed |= names_it && !(check->needs & judge->settings.lacks & ABILITY_NATIVE_PROGRAMS);
    }
    return is_named && !is_claimed;
}

static void count_samples_of_phases(const Judge *judge, Round *round)
{
    const Truth *truth = round->evidence->truth;
    double claimed_ns = 0;
    for (guint i = 0; truth && i < truth->phases->len; i++) {
        const TruthPhase *phase = &g_array_index(truth->phases, TruthPhase, i);
        claimed_ns += is_unclaimed_phase(judge, phase->name) ? 0 : phase->cpu_ns;
    }
    round->samples_of_phases = warm_up_count_work(round, judge->expectation) *
                               (claimed_ns > 0 ? round->cpu_ns / claimed_ns : 1);
}

bool judge_add_round(Judge *judge, const Evidence *evidence, GError **error)
{
    const Truth *truth = evidence->truth;
    g_auto(Blame) blame = blame_assign(&evidence->events, truth, evidence->profile != NULL);
    if (blame.workload.result == RESULT_PASS &&
        !truth_names_confirm(judge->expectation, truth, error))
        return false;
    g_autoptr(Round) round = round_new(evidence, &judge->settings);
    round->number = judge->rounds + 1;
    round->blame = &blame;
    if (judge->expectation->runtime->has_own_samples)
        count_samples_of_phases(judge, round);
    bool went_well = blame.can_weigh && !blame.undecided.message && !judge->is_unsupported;
    if (went_well && is_rejected(judge, round)) {
        judge->repeated_rounds++;
        return true;
    }
    judge->rounds++;
    judge->pooled_cpu_ms += judge->next_cpu_ms;
    overview_add_round(judge->overview, round);
    if (judge->is_unsupported)
        return true;
    if (!judge->note && truth && truth->status == TRUTH_OK && *truth->reason)
        judge->note = g_strdup(truth->reason);
    weigh_round(judge, round);
    judge->next_cpu_ms = plan_next_round(judge);
    return true;
}

bool judge_saw_mishap(const Judge *judge)
{
    FOR_EACH_VERDICT (verdict, judge)
        if (verdict->kind == CHECK_KIND_SURVIVAL &&
            (verdict->result == RESULT_FAIL || verdict->result == RESULT_BROKEN))
            return true;
    return false;
}

CaseResult *judge_result(const Judge *judge)
{
    CaseResult *result = case_result_new(judge->case_id);
    result->title = g_strdup(judge->expectation->title);
    result->cause = g_strdup(judge->expectation->cause);
    result->sources = g_strdupv(judge->expectation->sources);
    result->lacks = judge->ruled_out_by ? names_of_bits(ability_names, judge->ruled_out_by) : NULL;
    result->rounds = judge->rounds + judge->repeated_rounds;
    FOR_EACH_VERDICT (verdict, judge)
        g_ptr_array_add(result->checks, verdict_result(verdict));
    overview_fill(judge->overview, result);
    outcome_of_case(result, judge->settings.only_check);
    if (!result->message)
        result->message = g_strdup(judge->note);
    return result;
}
