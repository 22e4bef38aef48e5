#include "harness/judge/judge.h"

#include "harness/judge/account.h"
#include "harness/judge/blame.h"
#include "harness/judge/findings.h"
#include "harness/judge/inspection.h"
#include "harness/judge/outcome.h"
#include "harness/judge/overview.h"
#include "harness/judge/presence.h"
#include "harness/judge/stack_aspects.h"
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

// Unlike a trial, a survival check that has passed can still fail in a later round.
typedef struct {
    const char *name, *rule;
    Result result;
    char *message;
} Survival;

struct Judge {
    char *case_id;
    const Expectation *expectation;
    JudgeSettings settings;
    GPtrArray *trials, *inspections;
    Survival workload, profiler;
    Presence *presence;
    Overview *overview;
    char *note; // what a workload that ran well has to say of its run
    Account *account;
    unsigned rounds, repeated_rounds; // the second were empty, and are not among the first
    unsigned pooled_cpu_ms, next_cpu_ms;
};

static void survival_set(Survival *survival, Result result, const char *message)
{
    bool has_verdict = survival->result == RESULT_PASS || survival->result == RESULT_FAIL;
    if (has_verdict && !(survival->result == RESULT_PASS && result == RESULT_FAIL))
        return;
    survival->result = result;
    g_free(survival->message);
    survival->message = g_strdup(message);
}

static void decide_trials(Judge *judge, Result result, const char *reason)
{
    for (guint i = 0; i < judge->trials->len; i++)
        trial_decide(judge->trials->pdata[i], result, "%s", reason);
    for (guint i = 0; i < judge->inspections->len; i++)
        inspection_give_up(judge->inspections->pdata[i], result, reason);
    presence_give_up(judge->presence, result, reason);
}

void judge_abandon(Judge *judge, Result result, const char *reason)
{
    decide_trials(judge, result, reason);
    survival_set(&judge->workload, result, reason);
    survival_set(&judge->profiler, result, reason);
    judge->next_cpu_ms = 0;
}

static unsigned first_cpu_ms(const Judge *judge)
{
    const JudgeSettings *settings = &judge->settings;
    double slowest = settings->measured_rate.slowest;
    double hz = settings->hz * (slowest > 0 ? slowest : 1);
    bool measures_rate = settings->is_control && !judge_expects_exact_rate(settings);
    double samples = measures_rate ? MEASURING_ROUND_SAMPLES : FIRST_ROUND_SAMPLES;
    return CLAMP(ceil(samples * 1000 / hz), SHORTEST_PHASE_MS, 1e6);
}

// Settles what the profiler's `lacks` rule out, before anything runs.
static void apply_lacks(Judge *judge)
{
    unsigned case_needs = judge->expectation->needs | judge->settings.needs;
    unsigned lacks = judge->settings.lacks, missing = case_needs & lacks;
    bool worth_running = judge->trials->len == 0 && !missing;
    for (guint i = 0; i < judge->trials->len; i++) {
        Trial *trial = judge->trials->pdata[i];
        trial_require(trial, case_needs | trial->check->needs, lacks, "the profiler");
        missing |= trial->check->needs & lacks;
        worth_running |= !trial->decided;
    }
    for (guint i = 0; i < judge->inspections->len; i++)
        inspection_require(judge->inspections->pdata[i], lacks, "the profiler");
    if (!worth_running) {
        g_autofree char *names = names_of_bits(ability_names, missing);
        g_autofree char *reason = g_strconcat("the profiler lacks ", names, NULL);
        judge_abandon(judge, RESULT_UNSUPPORTED, reason);
    }
}

static void rule_out_by_runtime(Judge *judge)
{
    g_autofree char *reason = g_strconcat("the profiler does not claim the runtime ",
                                          runtime_names[judge->expectation->runtime], NULL);
    judge_abandon(judge, RESULT_UNSUPPORTED, reason);
}

static void add_inspections(Judge *judge)
{
    const JudgeSettings *settings = &judge->settings;
    const char *only = settings->only_check ? settings->only_check : settings->only_aspect;
    for (const Aspect *const *aspect = aspects; *aspect; aspect++) {
        // The other cases depend on whether the control has lines, whichever check is selected.
        bool calibrates = *aspect == &source_lines_aspect && !settings->only_check;
        if (only && !calibrates && !g_str_equal(only, (*aspect)->name))
            continue;
        Inspection *inspection = inspection_new(*aspect);
        if (settings->known_faults && g_strv_contains(settings->known_faults, (*aspect)->name))
            inspection_give_up(inspection, RESULT_SKIP,
                               "not judged again, as it has failed in the control");
        g_ptr_array_add(judge->inspections, inspection);
    }
}

bool judge_has_automatic_check(const char *name)
{
    for (const Aspect *const *aspect = aspects; *aspect; aspect++)
        if (g_str_equal(name, (*aspect)->name))
            return true;
    return g_str_equal(name, CHECK_NOT_EMPTY) || account_has_check(name);
}

Judge *judge_new(const char *case_id, const Expectation *expectation, const JudgeSettings *settings)
{
    Judge *judge = g_new(Judge, 1);
    *judge = (Judge){
        .case_id = g_strdup(case_id),
        .expectation = expectation,
        .settings = *settings,
        .trials = g_ptr_array_new_with_free_func((GDestroyNotify)trial_free),
        .inspections = g_ptr_array_new_with_free_func((GDestroyNotify)inspection_free),
        .workload = {CHECK_WORKLOAD_SURVIVES, "the workload runs to its end unharmed",
                     RESULT_INCONCLUSIVE, g_strdup("it was not run")},
        .profiler = {CHECK_PROFILER_SURVIVES, "the profiler runs to its end and writes a profile",
                     RESULT_INCONCLUSIVE, g_strdup("it was not run")},
        .presence = presence_new(settings),
        .overview = overview_new(),
        .account = account_new(settings, expectation->cost),
    };
    for (guint i = 0; i < expectation->checks->len; i++) {
        const Check *check = expectation->checks->pdata[i];
        if (!settings->only_check || g_str_equal(settings->only_check, check->name))
            g_ptr_array_add(judge->trials, trial_new(check, expectation));
    }
    add_inspections(judge);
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
    g_ptr_array_unref(judge->trials);
    g_ptr_array_unref(judge->inspections);
    account_free(judge->account);
    presence_free(judge->presence);
    overview_free(judge->overview);
    g_free(judge->workload.message);
    g_free(judge->profiler.message);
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
    for (guint i = 0; i < judge->trials->len; i++) {
        const Trial *trial = judge->trials->pdata[i];
        if (!trial->decided)
            fewest = fmin(fewest, trial->measure.tally.base);
    }
    for (guint i = 0; i < judge->inspections->len; i++)
        if (inspection_wants_round(judge->inspections->pdata[i]))
            fewest = fmin(fewest, FIRST_ROUND_SAMPLES);
    if (account_wants_round(judge->account))
        fewest = 0;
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
    unsigned case_needs = judge->expectation->needs | judge->settings.needs;
    for (guint i = 0; i < judge->trials->len; i++) {
        Trial *trial = judge->trials->pdata[i];
        trial_require(trial, case_needs | trial->check->needs, ABILITY_LINES, who);
    }
    for (guint i = 0; i < judge->inspections->len; i++)
        inspection_require(judge->inspections->pdata[i], ABILITY_LINES, who);
}

static void weigh_round(Judge *judge, const Round *round)
{
    if (round_is_shared(round) && (round->format_lacks & ABILITY_PIDS))
        decide_trials(judge, RESULT_BROKEN,
                      "this case cannot be judged: in system mode only pids tell its samples from "
                      "other programs', and this profile's format holds none");
    excuse_missing_lines(judge, round);
    Risks risks = risks_of_round(judge->rounds, judge->expectation->checks->len);
    unsigned case_needs = judge->expectation->needs | judge->settings.needs;
    bool lost_a_phase = false;
    for (guint i = 0; i < judge->trials->len; i++) {
        Trial *trial = judge->trials->pdata[i];
        trial_require(trial, case_needs, round->format_lacks, "this profile's format");
        trial_add_round(trial, round, risks);
        lost_a_phase |= trial->check->kind == CHECK_PHASE && trial->check->level == LEVEL_MUST &&
                        trial->weight == WEIGHT_TOO_LOW;
    }
    for (guint i = 0; lost_a_phase && i < judge->trials->len; i++)
        trial_note_lost_phase(judge->trials->pdata[i]);
    // The aspects have a budget of their own, so that they cost the other checks no power.
    Risks own = risks_of_round(judge->rounds, judge->inspections->len);
    for (guint i = 0; i < judge->inspections->len; i++)
        inspection_add_round(judge->inspections->pdata[i], round, own);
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
    bool is_unsupported = judge->workload.result == RESULT_UNSUPPORTED;
    g_autoptr(Round) round = round_new(evidence, &judge->settings);
    if (judge->expectation->runtime != RUNTIME_NATIVE)
        count_samples_of_phases(judge, round);
    bool went_well = blame.can_weigh && !blame.undecided.message && !is_unsupported;
    if (went_well && presence_add_round(judge->presence, round)) {
        judge->repeated_rounds++;
        return true;
    }
    judge->rounds++;
    judge->pooled_cpu_ms += judge->next_cpu_ms;
    overview_add_round(judge->overview, round);
    if (is_unsupported)
        return true;
    survival_set(&judge->workload, blame.workload.result, blame.workload.message);
    survival_set(&judge->profiler, blame.profiler.result, blame.profiler.message);
    if (!judge->note && truth && truth->status == TRUTH_OK && *truth->reason)
        judge->note = g_strdup(truth->reason);
    if (blame.can_weigh) {
        weigh_round(judge, round);
        account_add_round(judge->account, round);
    }
    if (blame.undecided.message)
        decide_trials(judge, blame.undecided.result, blame.undecided.message);
    judge->next_cpu_ms = plan_next_round(judge);
    return true;
}

bool judge_saw_mishap(const Judge *judge)
{
    return judge->workload.result == RESULT_FAIL || judge->workload.result == RESULT_BROKEN ||
           judge->profiler.result == RESULT_FAIL;
}

static CheckResult *survival_result(const Survival *survival)
{
    CheckResult *result = check_result_new(survival->name, LEVEL_MUST);
    result->result = survival->result;
    result->rule = g_strdup(survival->rule);
    result->message = g_strdup(survival->message);
    result->functions = g_new0(char *, 1);
    return result;
}

CaseResult *judge_result(const Judge *judge)
{
    CaseResult *result = case_result_new(judge->case_id);
    result->title = g_strdup(judge->expectation->title);
    result->cause = g_strdup(judge->expectation->cause);
    result->sources = g_strdupv(judge->expectation->sources);
    result->rounds = judge->rounds + judge->repeated_rounds;
    for (guint i = 0; i < judge->trials->len; i++)
        g_ptr_array_add(result->checks, trial_result(judge->trials->pdata[i]));
    for (guint i = 0; i < judge->trials->len; i++)
        ((CheckResult *)result->checks->pdata[i])->pool = g_strdup(
            findings_pool_of(judge->trials, i, judge_expects_exact_rate(&judge->settings)));
    for (guint i = 0; i < judge->inspections->len; i++)
        g_ptr_array_add(result->checks, inspection_result(judge->inspections->pdata[i]));
    presence_fill(judge->presence, result);
    account_fill(judge->account, result);
    g_ptr_array_add(result->checks, survival_result(&judge->workload));
    g_ptr_array_add(result->checks, survival_result(&judge->profiler));
    overview_fill(judge->overview, result);
    outcome_of_case(result, judge->settings.only_check);
    if (!result->message)
        result->message = g_strdup(judge->note);
    return result;
}
