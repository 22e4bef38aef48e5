#include "harness/hunt/hunt.h"

#include "harness/hunt/generate.h"
#include "harness/hunt/settle.h"
#include "harness/hunt/shrink.h"
#include "harness/hunt/traits.h"
#include "harness/hunt/write_expectation.h"

#include <math.h>
#include <string.h>

enum {
    CONFIRMING_RUNS = 2
};

// What the judge is designed for; see docs/statistics.md.
static const double false_failures_a_run = 1e-4;

void hunt_init(Hunt *hunt)
{
    hunt->findings = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
    hunt->stacks_seen =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
}

void hunt_clear(Hunt *hunt)
{
    g_clear_pointer(&hunt->findings, g_ptr_array_unref);
    g_clear_pointer(&hunt->stacks_seen, g_hash_table_unref);
    g_free(hunt->first_problem);
}

unsigned hunt_count_findings(const Hunt *hunt)
{
    unsigned count = 0;
    for (guint i = 0; i < hunt->findings->len; i++)
        count += !((const Finding *)hunt->findings->pdata[i])->known_as;
    return count;
}

double hunt_false_alarm_chance(const Hunt *hunt)
{
    return hunt->totals.trials * pow(false_failures_a_run, CONFIRMING_RUNS);
}

static G_GNUC_PRINTF(2, 3) void report(const Hunt *hunt, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *news = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    hunt->report(hunt, news);
}

// A profiler that only falls short in a case has not been excused for a wrong stack of that kind.
static bool has_known_failure(const Hunt *hunt, const Case *entry, Level level)
{
    for (guint i = 0; i < entry->expectation->checks->len; i++) {
        const Check *check = entry->expectation->checks->pdata[i];
        if (check->level <= level && baseline_lists(hunt->baseline, entry->id, check->name))
            return true;
    }
    return false;
}

// What the baseline allows in the control, or in all cases, it allows in any program.
static const char *find_general_excuse(const Hunt *hunt, const Fault *fault)
{
    const char *control = runtime_native()->control;
    return hunt->baseline && baseline_allows(hunt->baseline, control, fault->check, &fault->count)
               ? control
               : NULL;
}

// The bundled case that is about one of the traits, and that the profiler is known to fail.
static const char *find_excuse(const Hunt *hunt, const GArray *traits, const Fault *fault)
{
    for (guint i = 0; hunt->baseline && i < traits->len; i++) {
        const char *cases = g_array_index(traits, Trait, i).cases;
        g_auto(GStrv) ids = g_strsplit(cases ? cases : "", " ", 0);
        for (char **id = ids; *id; id++) {
            const Case *entry = suite_find(hunt->suite, *id, NULL);
            if (entry && (baseline_lists(hunt->baseline, *id, fault->check) ||
                          has_known_failure(hunt, entry, fault->level)))
                return entry->id;
        }
    }
    return find_general_excuse(hunt, fault);
}

// One bug shows in several checks. But a finding with no trait is in every program, and would hide
// faults of all other kinds.
static Finding *find_same(const Hunt *hunt, const GArray *traits, const Fault *fault,
                          const Finding *except)
{
    for (guint i = 0; i < hunt->findings->len; i++) {
        Finding *finding = hunt->findings->pdata[i];
        bool is_alike = finding->traits->len && finding->fault.label != ANY_PATH
                            ? finding->fault.level <= fault->level
                            : g_str_equal(finding->fault.topic, fault->topic);
        if (finding != except && is_alike && traits_include(traits, finding->traits))
            return finding;
    }
    return NULL;
}

// One path can spoil the others, as when its frames get a neighbour's name. Such a finding has kept
// both.
static Finding *find_same_from_afar(const Hunt *hunt, const Plan *plan, const Fault *fault)
{
    g_autoptr(GArray) traits = traits_of_plan(plan, hunt->palette);
    for (guint i = 0; i < hunt->findings->len; i++) {
        Finding *finding = hunt->findings->pdata[i];
        if (finding->is_shrunk && finding->plan.path_count > 1 &&
            g_str_equal(finding->fault.topic, fault->topic) &&
            traits_include(traits, finding->traits))
            return finding;
    }
    return NULL;
}

static bool outlives_leader(const Plan *plan)
{
    for (unsigned i = 0; i < plan->path_count; i++)
        if (plan->paths[i].event == EVENT_LEADER_EXIT)
            return true;
    return false;
}

typedef struct {
    Finding *same; // an earlier finding that explains it; may be NULL
    bool is_known; // the baseline does
} History;

static History history_of(const Hunt *hunt, const Plan *plan, const Fault *fault)
{
    const Path *path = plan_find_path(plan, fault->label);
    g_autoptr(GArray) traits =
        path ? traits_of_path(plan, path, hunt->palette) : traits_of_plan(plan, hunt->palette);
    // A profiler that names frames at the end may then have no name for any path.
    if (g_str_equal(fault->check, CHECK_SAMPLED) && outlives_leader(plan))
        g_array_append_val(traits, event_traits[EVENT_LEADER_EXIT]);
    Finding *same = find_same(hunt, traits, fault, NULL);
    if (!same)
        same = find_same_from_afar(hunt, plan, fault);
    const char *excuse = same   ? same->known_as
                         : path ? find_excuse(hunt, traits, fault)
                                : find_general_excuse(hunt, fault);
    return (History){same, excuse != NULL};
}

// Whether the fault is old news, so that it is not worth shrinking.
static bool set_aside(Hunt *hunt, const Plan *plan, const Fault *fault)
{
    History history = history_of(hunt, plan, fault);
    hunt->totals.known += history.is_known;
    if (history.same)
        history.same->repeats++;
    return history.same || history.is_known;
}

// If every fresh run fails, the finding gets this plan.
static bool confirm(Hunt *hunt, Finding *finding, const Plan *plan, bool *is_confirmed,
                    GError **error)
{
    g_autoptr(GPtrArray) results =
        rig_run(hunt->rig, plan, 1, (Effort){.repeat = CONFIRMING_RUNS}, error);
    hunt->totals.trials++;
    *is_confirmed = results != NULL;
    for (guint i = 0; *is_confirmed && i < results->len; i++)
        *is_confirmed = fault_is_proved(&finding->fault, results->pdata[i]);
    if (*is_confirmed) {
        g_clear_pointer(&finding->result, case_result_free);
        g_clear_pointer(&finding->traits, g_array_unref);
        finding->result = g_ptr_array_steal_index(results, 0);
        fault_recount(&finding->fault, fault_find(&finding->fault, finding->result));
        finding->plan = *plan;
        finding->traits = traits_of_plan(plan, hunt->palette);
    }
    return results != NULL;
}

static bool ask_second_opinion(const Hunt *hunt, Finding *finding, GError **error)
{
    if (!hunt->second_opinion)
        return true;
    g_autoptr(GPtrArray) results =
        rig_run(hunt->rig, &finding->plan, 1, (Effort){.adapter = hunt->second_opinion}, error);
    const CheckResult *check = results ? fault_find(&finding->fault, results->pdata[0]) : NULL;
    if (check && (check->result == RESULT_PASS || check->result == RESULT_FAIL))
        finding->opinion = check->result == RESULT_PASS ? OPINION_PASSES : OPINION_FAILS_TOO;
    return results != NULL;
}

static bool save(const Hunt *hunt, const Finding *finding, GError **error)
{
    return finding_write(finding, hunt->palette, rig_last_run(hunt->rig), hunt->repeat_options,
                         hunt->findings_folder, error);
}

// What is left after shrinking may show that it is no news after all.
static bool conclude(Hunt *hunt, Finding *finding, GError **error)
{
    g_autofree char *traits = traits_describe(finding->traits);
    Finding *same = find_same(hunt, finding->traits, &finding->fault, finding);
    finding->known_as = find_excuse(hunt, finding->traits, &finding->fault);
    if (same || finding->known_as) {
        finding_remove(finding, hunt->findings_folder);
        hunt->totals.known += finding->known_as != NULL;
        report(hunt, "set aside: %s, as in %s", traits, same ? same->name : finding->known_as);
        if (same) {
            same->repeats++;
            g_ptr_array_remove(hunt->findings, finding);
        }
        return true;
    }
    if (!ask_second_opinion(hunt, finding, error))
        return false;
    report(hunt, "FOUND " HUNT_AREA "/%s: `%s` fails with %s%s", finding->name,
           finding->fault.topic, traits,
           finding->opinion == OPINION_FAILS_TOO ? "; the reference profiler fails it too" : "");
    return save(hunt, finding, error);
}

static Finding *finding_new(uint64_t seed, const Fault *fault)
{
    Finding *finding = g_new0(Finding, 1);
    g_autofree char *check = g_path_get_basename(fault->check);
    finding->name = fault->label == ANY_PATH
                        ? g_strdup_printf("seed-%" G_GUINT64_FORMAT "-%s", seed, check)
                        : g_strdup_printf("seed-%" G_GUINT64_FORMAT "-%d", seed, fault->label);
    finding->seed = seed;
    finding->fault = *fault;
    return finding;
}

// One run of a generated program.
typedef struct {
    uint64_t seed;
    const Plan *plan;
    const CaseResult *result;
} Sighting;

// A suspect is not cleared by a run that was stopped, or whose control was broken.
static bool is_cut_short(const Hunt *hunt)
{
    return rig_is_interrupted(hunt->rig) || rig_is_broken(hunt->rig);
}

static void note_unconfirmed(Hunt *hunt, const Sighting *sighting, bool failed_once)
{
    if (failed_once || !hunt->totals.failed_once)
        hunt->unconfirmed_seed = sighting->seed;
    hunt->totals.unconfirmed++;
    hunt->totals.failed_once += failed_once;
}

// A finding is saved as soon as it is confirmed, and again when it has shrunk.
static bool pursue(Hunt *hunt, const Sighting *sighting, const Fault *fault, GError **error)
{
    uint64_t seed = sighting->seed;
    int64_t started_us = g_get_monotonic_time();
    Shrinking shrinking = {hunt->rig, hunt->palette, *fault, *sighting->plan};
    Finding *finding = finding_new(seed, fault);
    bool recurs = false, is_confirmed = false;
    bool is_fine = shrink_paths(&shrinking, &recurs, error) &&
                   (!recurs || confirm(hunt, finding, &shrinking.plan, &is_confirmed, error));
    if (!is_confirmed) {
        if (is_fine && !is_cut_short(hunt))
            report(hunt, "seed %" G_GUINT64_FORMAT ": %s did not fail again", seed, fault->check);
        note_unconfirmed(hunt, sighting,
                         is_cut_short(hunt) && fault_is_proved(fault, sighting->result));
        finding_free(finding);
        return is_fine;
    }
    finding_take_free_name(finding, hunt->findings_folder);
    g_ptr_array_add(hunt->findings, finding);
    report(hunt, "shrinking %s, which fails %s", finding->name, fault->check);
    if (!save(hunt, finding, error) || !shrink_steps(&shrinking, error) ||
        !confirm(hunt, finding, &shrinking.plan, &finding->is_shrunk, error))
        return false;
    finding->shrink_seconds = (double)(g_get_monotonic_time() - started_us) / G_USEC_PER_SEC;
    return conclude(hunt, finding, error);
}

static void count_stacks(Hunt *hunt, const Plan *plan, const CaseResult *result)
{
    for (const Path *path = plan->paths; path < plan->paths + plan->path_count; path++) {
        struct {
            Path path;
            Binary program, library;
        } stack = {*path, plan->modules[MODULE_PROGRAM], plan->modules[path->library]};
        stack.path.label = 0;
        if (path_is_judged(path, result))
            g_hash_table_add(hunt->stacks_seen, g_bytes_new(&stack, sizeof stack));
    }
    hunt->totals.stacks = g_hash_table_size(hunt->stacks_seen);
}

static void count_program(Hunt *hunt, uint64_t seed, const Plan *plan, const CaseResult *result)
{
    hunt->totals.programs++;
    count_stacks(hunt, plan, result);
    bool is_skipped = result->result == RESULT_SKIP || result->result == RESULT_UNSUPPORTED;
    if (!is_skipped && result->result != RESULT_BROKEN)
        return;
    ++*(is_skipped ? &hunt->totals.skipped : &hunt->totals.broken);
    g_autofree char *problem = g_strdup_printf("seed %" G_GUINT64_FORMAT ": %s", seed,
                                               result->message ? result->message : "no verdict");
    if (!is_skipped)
        report(hunt, "no verdict on %s", problem);
    if (!hunt->first_problem)
        hunt->first_problem = g_steal_pointer(&problem);
}

static bool follow(Hunt *hunt, const Sighting *sighting, const GArray *faults, GError **error)
{
    for (guint i = 0; i < faults->len; i++) {
        const Fault *fault = &g_array_index(faults, Fault, i);
        if (set_aside(hunt, sighting->plan, fault))
            continue;
        if (is_cut_short(hunt))
            note_unconfirmed(hunt, sighting, fault_is_proved(fault, sighting->result));
        else if (!pursue(hunt, sighting, fault, error))
            return false;
    }
    return true;
}

static void keep_news(const Hunt *hunt, const Plan *plan, GArray *faults)
{
    for (guint i = faults->len; i-- > 0;) {
        History history = history_of(hunt, plan, &g_array_index(faults, Fault, i));
        if (history.same || history.is_known)
            g_array_remove_index(faults, i);
    }
}

static bool has_proved(const GArray *faults, const CaseResult *result)
{
    for (guint i = 0; i < faults->len; i++)
        if (fault_is_proved(&g_array_index(faults, Fault, i), result))
            return true;
    return false;
}

static Plan without_suspects(const Hunt *hunt, Plan plan, const GArray *suspects)
{
    for (guint i = 0; i < suspects->len; i++) {
        const Path *path = plan_find_path(&plan, g_array_index(suspects, Fault, i).label);
        plan_drop_paths(&plan, path - plan.paths, 1);
    }
    plan_settle(&plan, hunt->palette);
    return plan;
}

// A wrong path makes the checks on the whole fail too, so those get a run without the wrong paths.
static bool follow_faults(Hunt *hunt, const Sighting *sighting, GError **error)
{
    g_autoptr(GArray) suspects = faults_of_paths(sighting->plan, sighting->result, hunt->strict);
    g_autoptr(GArray) whole = faults_of_whole(sighting->result);
    if (suspects->len == 0)
        return follow(hunt, sighting, whole, error);
    if (!follow(hunt, sighting, suspects, error))
        return false;
    Plan rest = without_suspects(hunt, *sighting->plan, suspects);
    keep_news(hunt, rest.path_count ? &rest : sighting->plan, whole);
    if (whole->len == 0)
        return true;
    g_autoptr(GPtrArray) results = NULL;
    if (rest.path_count && !is_cut_short(hunt) &&
        !(results = rig_run(hunt->rig, &rest, 1, (Effort){.most_rounds = 1}, error)))
        return false;
    if (results && results->pdata[0])
        return follow_faults(hunt, &(Sighting){sighting->seed, &rest, results->pdata[0]}, error);
    // They stay open. One that failed counts as a failure unless a failed path can explain it.
    bool is_explained = has_proved(suspects, sighting->result);
    for (guint i = 0; i < whole->len; i++) {
        bool has_failed = fault_is_proved(&g_array_index(whole, Fault, i), sighting->result);
        note_unconfirmed(hunt, sighting, has_failed && !is_explained);
    }
    return true;
}

bool hunt_seeds(Hunt *hunt, const uint64_t *seeds, unsigned count, GError **error)
{
    g_autofree Plan *plans = g_new(Plan, count);
    for (unsigned i = 0; i < count; i++)
        plan_generate(&plans[i], seeds[i], hunt->palette);
    g_autoptr(GPtrArray) results =
        rig_run(hunt->rig, plans, count, (Effort){.most_rounds = 1}, error);
    if (!results)
        return false;
    for (unsigned i = 0; i < count; i++)
        if (results->pdata[i])
            count_program(hunt, seeds[i], &plans[i], results->pdata[i]);
    for (unsigned i = 0; i < count; i++)
        if (results->pdata[i] &&
            !follow_faults(hunt, &(Sighting){seeds[i], &plans[i], results->pdata[i]}, error))
            return false;
    return true;
}
