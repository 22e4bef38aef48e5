#include "harness/judge/blame.h"

static const char workload_did_not_survive[] = "not judged, as the workload did not survive";

static Ruling ruling(Result result, const char *message)
{
    return (Ruling){result, g_strdup(message)};
}

// Takes `reason` over.
static Blame no_verdict(Result result, char *reason)
{
    return (Blame){ruling(result, reason), ruling(result, reason), false, {result, reason}};
}

// The rest of a sentence that starts "the workload"; NULL if it came to no bad end.
static char *describe_workload(const Events *events, bool has_truth)
{
    const WorkloadEvents *workload = &events->workload;
    const char *launchers_end = events->profiler.end;
    if (workload->hang)
        return g_strdup_printf("hung: %s", workload->hang);
    if (!workload->is_gone)
        return NULL;
    if (workload->is_our_child)
        return g_strdup(workload->bad_end || has_truth ? workload->bad_end
                                                       : "exited with status 0");
    if (has_truth && workload->last_stage == STAGE_EXITING)
        return NULL;
    if (!launchers_end)
        return g_strdup("died before its end");
    return events->profiler.is_workload
               ? g_strdup_printf("%s before its end", launchers_end)
               : g_strdup_printf("died before its end, and the profiler %s", launchers_end);
}

// The rest of a sentence that starts "the profiler"; NULL if the mishap is not about it.
static char *describe_profiler(const Events *events)
{
    const char *end = events->profiler.end, *hang = events->profiler.hang, *detail = events->detail;
    switch (events->mishap) {
    case MISHAP_ENDED_BEFORE_GATE:
        return g_strdup_printf("%s before the workload reached its first gate", end);
    case MISHAP_HUNG_BEFORE_GATE:
        return g_strdup_printf("did not get the workload to its first gate: %s", hang);
    case MISHAP_ENDED_UNREADY:
        return g_strdup_printf("%s before it was ready (it did not %s)", end, detail);
    case MISHAP_HUNG_UNREADY:
        return g_strdup_printf("never got ready (it did not %s): %s", detail, hang);
    case MISHAP_ENDED_DURING_WORK:
    case MISHAP_ENDED_WITH_WORK:
        return g_strdup_printf("%s while the workload was working", end);
    case MISHAP_ENDED_AFTER_WORK:
        return g_strdup_printf("%s after the work", end);
    case MISHAP_HELD_WORKLOAD:
        return g_strdup_printf("kept the workload from exiting: %s", hang);
    case MISHAP_IGNORED_STOP:
        return g_strdup_printf("ignored its stop signal, SIG%s: %s", detail, hang);
    case MISHAP_OUTLIVED_WORKLOAD:
        return g_strdup_printf("did not end after the workload: %s", hang);
    case MISHAP_EXPORT_FAILED:
        return g_strdup_printf("could not export: %s", detail);
    case MISHAP_BAD_OUTPUT:
        return g_strdup_printf("%s, but %s", end ? "ended" : "was still running", detail);
    case MISHAP_NONE:
    case MISHAP_NO_WORKLOAD_LEFT:
    case MISHAP_HARNESS_ERROR:
        break;
    }
    return NULL;
}

// What went wrong that no profiler can have caused, or NULL.
static char *describe_set_up(const Events *events, const char *bad_end)
{
    const WorkloadEvents *workload = &events->workload;
    const char *lines = workload->last_lines ? workload->last_lines : "";
    if (events->mishap == MISHAP_HARNESS_ERROR)
        return g_strdup(events->detail);
    if (events->full_disk)
        return g_strdup_printf("the disk that holds %s is full", events->full_disk);
    if (bad_end && workload->is_our_child && workload->last_stage == STAGE_STARTING)
        return g_strdup_printf("the workload %s before any profiler ran%s%s", bad_end,
                               *lines ? ":\n" : "", lines);
    return bad_end ? NULL : g_strdup(workload->truth_error);
}

// `harm` and `fault` are sentences about the workload and the profiler, or NULL.
static Blame rule_on(const Events *events, const char *harm, const char *fault, bool has_truth,
                     bool has_profile)
{
    Blame blame = {0};
    if (harm)
        blame.workload = ruling(RESULT_FAIL, harm);
    else if (has_truth)
        blame.workload = ruling(RESULT_PASS, "it finished");
    else
        blame.workload =
            ruling(RESULT_SKIP, events->watched ? "the workload did not get to its end"
                                                : "this needs the workload's truth: give --truth");

    if (fault || (!has_profile && !harm))
        blame.profiler = ruling(RESULT_FAIL, fault ? fault : "the profiler wrote no profile");
    else if (events->watched && has_profile)
        blame.profiler = ruling(RESULT_PASS, "it finished");
    else
        blame.profiler = ruling(RESULT_SKIP, events->watched ? workload_did_not_survive
                                                             : "only `flametest run` can see this");

    bool lost_truth = events->watched && !has_truth;
    blame.can_weigh = !harm && has_profile && !lost_truth;
    if (harm)
        blame.undecided = ruling(RESULT_SKIP, workload_did_not_survive);
    else if (!has_profile || (lost_truth && fault))
        blame.undecided = ruling(RESULT_SKIP, "not judged, as the profiler did not survive");
    else if (lost_truth)
        blame.undecided = ruling(RESULT_BROKEN, "the workload left no truth");
    else if (fault)
        blame.undecided = ruling(RESULT_SKIP, "not decided, as the profiler did not survive");
    return blame;
}

static Blame believe_workload(const Events *events, const Truth *truth, bool has_profile)
{
    if (truth->status == TRUTH_HARMED)
        return rule_on(events,
                       *truth->reason ? truth->reason : "the workload says that it was harmed",
                       NULL, true, has_profile);
    bool skip = truth->status == TRUTH_SKIP;
    return no_verdict(skip ? RESULT_SKIP : RESULT_BROKEN,
                      g_strconcat(skip ? "the case cannot run in this set-up"
                                       : "the workload could not set its case up",
                                  *truth->reason ? ": " : "", truth->reason, NULL));
}

// The kernel lowers its limit by itself when interrupts take long, as on a machine that stalls.
static bool was_refused_its_rate(const Events *events)
{
    return (events->mishap == MISHAP_ENDED_BEFORE_GATE || events->mishap == MISHAP_ENDED_UNREADY) &&
           events->perf_rate_limit > 0 && events->perf_rate_limit < events->hz;
}

// Before `Events.solo` is taken into account.
static Blame blame_at_first_sight(const Events *events, const Truth *truth, bool has_profile)
{
    // The workload's own account comes first, because a launcher passes its exit code on.
    if (truth && truth->status != TRUTH_OK)
        return believe_workload(events, truth, has_profile);

    g_autofree char *bad_end = describe_workload(events, truth != NULL);
    char *set_up = describe_set_up(events, bad_end);
    if (set_up)
        return no_verdict(RESULT_BROKEN, set_up);

    if (was_refused_its_rate(events))
        return no_verdict(
            RESULT_INCONCLUSIVE,
            g_strdup_printf("the profiler %s at its start, and the kernel refuses perf "
                            "events above %.0f Hz; raise "
                            "kernel.perf_event_max_sample_rate, or lower the rate",
                            events->profiler.end, events->perf_rate_limit));

    bool follows_from_workload =
        bad_end && !events->workload.is_our_child && events->mishap != MISHAP_ENDED_DURING_WORK;
    g_autofree char *mishap = follows_from_workload ? NULL : describe_profiler(events);
    g_autofree char *harm = bad_end ? g_strconcat("the workload ", bad_end, NULL) : NULL;
    g_autofree char *fault = mishap ? g_strconcat("the profiler ", mishap, NULL) : NULL;
    return rule_on(events, harm, fault, truth != NULL, has_profile);
}

// A launcher passes its workload's end on, and we see a launched workload only between its gates.
static bool may_be_launched_workloads_doing(const Events *events)
{
    MishapKind mishap = events->mishap;
    return !events->workload.is_our_child &&
           (mishap == MISHAP_ENDED_BEFORE_GATE || mishap == MISHAP_HUNG_BEFORE_GATE ||
            mishap == MISHAP_ENDED_DURING_WORK || mishap == MISHAP_ENDED_AFTER_WORK ||
            mishap == MISHAP_HELD_WORKLOAD);
}

bool blame_needs_solo_run(const Events *events, const Truth *truth)
{
    g_auto(Blame) blame = blame_at_first_sight(events, truth, true);
    return blame.workload.result == RESULT_FAIL ||
           (blame.profiler.result == RESULT_FAIL && may_be_launched_workloads_doing(events));
}

// What went wrong with no profiler, as the rest of a sentence that starts "the workload"; or NULL.
static char *describe_solo_run(const SoloEvents *solo)
{
    if (solo->truth && solo->truth->status == TRUTH_HARMED)
        return g_strdup_printf("says that it was harmed (%s)", solo->truth->reason);
    // It gave up before it got to where the profiler's run ended, so this shows nothing.
    if (solo->truth && solo->truth->status != TRUTH_OK)
        return NULL;
    if (solo->workload.is_gone && !solo->workload.bad_end && !solo->workload.hang && !solo->truth)
        return g_strdup("exited without calling ft_finish");
    return describe_workload(&(Events){.workload = solo->workload}, solo->truth != NULL);
}

Blame blame_assign(const Events *events, const Truth *truth, bool has_profile)
{
    g_autofree char *own_fault = events->solo.was_run ? describe_solo_run(&events->solo) : NULL;
    if (!own_fault || !blame_needs_solo_run(events, truth))
        return blame_at_first_sight(events, truth, has_profile);
    const char *lines = events->solo.workload.last_lines ? events->solo.workload.last_lines : "";
    return no_verdict(RESULT_BROKEN, g_strdup_printf("with no profiler too, the workload %s%s%s",
                                                     own_fault, *lines ? ":\n" : "", lines));
}

void blame_clear(Blame *blame)
{
    g_free(blame->workload.message);
    g_free(blame->profiler.message);
    g_free(blame->undecided.message);
}
