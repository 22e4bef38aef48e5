#include "harness/run/control.h"

#include "harness/judge/stack_aspects.h"
#include "harness/model/check.h"
#include "harness/model/listing.h"
#include "harness/run/process/confinement.h"
#include "harness/run/setup/machine.h"

#include <math.h>

// No timer fires this often, so a count that implies it is not one of samples.
static const double implausible_hz = 200000;

// With wrong stacks the count of all samples has to tell the rate, and is only trusted this far.
static const double clearly_another_rate = 0.25;

// If the elapsed time is more than this many times the CPU time, no one rate can be advised.
static const double most_stretch_for_advice = 1.1;

// With less of the samples that were due, every other case would fail for the same reason.
static const double least_useful_share = 0.1;

static CheckResult *phase_check(const CaseResult *control)
{
    for (guint i = 0; i < control->checks->len; i++) {
        CheckResult *check = control->checks->pdata[i];
        if (check->kind == CHECK_KIND_PHASE)
            return check;
    }
    return NULL;
}

static bool has_failure(const CaseResult *control, bool (*among)(const CheckResult *check))
{
    for (guint i = 0; i < control->checks->len; i++) {
        const CheckResult *check = control->checks->pdata[i];
        if (check->result == RESULT_FAIL && check != phase_check(control) && among(check))
            return true;
    }
    return false;
}

static bool is_on_stacks(const CheckResult *check)
{
    return check_kind_is_on_samples(check->kind);
}

static double delivered_hz(const CaseResult *control, const Runtime *runtime)
{
    const CheckResult *phase = phase_check(control);
    // A few stray matches tell of wrong stacks. Taken for a rate, they would make each case crawl.
    bool tells_rate =
        runtime->has_own_samples && phase &&
        phase->observed > least_useful_share * fmin(control->samples, phase->expected);
    double samples = tells_rate ? phase->observed : control->samples;
    return control->cpu_seconds > 0 ? samples / control->cpu_seconds : 0;
}

static bool has_wrong_rate(const CaseResult *control, const Runtime *runtime,
                           const Sampling *sampling)
{
    const CheckResult *phase = phase_check(control);
    if (!phase || phase->started_late || (phase->result != RESULT_FAIL && !phase->is_borderline) ||
        phase->result == RESULT_PASS)
        return false;
    return !has_failure(control, is_on_stacks) ||
           fabs(delivered_hz(control, runtime) / sampling_hz(sampling) - 1) > clearly_another_rate;
}

// It took enough samples, but too few of them match.
static bool has_lost_stacks(const CaseResult *control)
{
    const CheckResult *phase = phase_check(control);
    return phase->observed < phase->expected && control->samples >= phase->expected;
}

static void refuse(CaseResult *control, const Adapter *adapter, const Runtime *runtime)
{
    bool is_only_runtime = adapter->runtimes == runtime->bit;
    GString *message = g_string_new(NULL);
    g_string_printf(message, "%s cannot profile the control%s%s%s, so no %s%scase was judged.",
                    adapter->name, control->mode ? " in " : "", control->mode ? control->mode : "",
                    control->mode ? " mode" : "", is_only_runtime ? "" : runtime->name,
                    is_only_runtime ? "" : " ");
    if (control->message)
        g_string_append_printf(message, "\n%s", control->message);
    if (delivered_hz(control, runtime) > implausible_hz)
        g_string_append(message, "\nIts counts look like times, not numbers of samples.");
    bool is_unseen = control->cpu_seconds > 0 && control->samples == 0;
    Mode mode = control->mode ? bit_of_name(mode_names, control->mode) : 0;
    if (is_unseen && confinement_needed(adapter, mode) == CONFINE_NAMESPACES)
        g_string_append(message, "\nIf it is slow to notice a new process, raise `warmup_ms`. If "
                                 "it reports the host's pids, it needs {cgroup} with "
                                 "`confine: network`, or a guest.");
    else if (is_unseen && machine_is_in_pid_namespace())
        g_string_append(message, "\nflametest is running in a pid namespace, as in a container. A "
                                 "profiler that reports the host's pids cannot be matched with the "
                                 "workload here: run both in the host's pid namespace.");
    for (guint i = 0; i < control->checks->len; i++) {
        CheckResult *check = control->checks->pdata[i];
        if (check->result == RESULT_FAIL)
            check->result = RESULT_BROKEN;
    }
    g_free(control->message);
    control->message = g_string_free(message, FALSE);
    control->result = RESULT_BROKEN;
}

static Delivery delivery_of(const CaseResult *control, double rate)
{
    return (Delivery){rate * control->cpu_seconds, control->cpu_seconds * 1e9,
                      control->wall_seconds * 1e9};
}

static char *advise_on_rate(const CaseResult *control, double rate, const Sampling *sampling)
{
    Delivery delivery = delivery_of(control, rate);
    if (sampling_follows_wall_clock(sampling, delivery))
        return g_strdup("Its count fits the elapsed time, not the CPU time, so it samples by the "
                        "wall clock. Add `exact-rate` to `lacks`.");
    double hz = sampling_hz(sampling), by_wall = delivery.draws / control->wall_seconds;
    if (rate > hz && rate > most_stretch_for_advice * by_wall)
        return g_strdup_printf(
            "It delivered about %.0f samples a CPU second and %.0f a second of elapsed time, not "
            "%.0f. If it samples by the wall clock, add `exact-rate` to `lacks`. Otherwise it "
            "counts samples more than once, or `hz` is not its rate.",
            rate, by_wall, hz);
    if (machine_tick_near(rate))
        rate = machine_tick_near(rate);
    return g_strdup_printf(
        "It delivered about %.0f samples a CPU second, not %.0f, so it %s or has another rate. If "
        "that is its rate, set `hz: %.0f` in the adapter, or pass --hz %.0f.%s",
        rate, hz, rate < hz ? "loses samples" : "counts samples more than once", rate, rate,
        sampling_is_exact(sampling) ? " If its rate varies, add `exact-rate` to `lacks`." : "");
}

static void explain_rate(CaseResult *control, const Runtime *runtime, const Sampling *sampling)
{
    CheckResult *phase = phase_check(control);
    double rate = has_failure(control, is_on_stacks) ? delivered_hz(control, runtime)
                                                     : phase->observed / control->cpu_seconds;
    g_autofree char *advice = advise_on_rate(control, rate, sampling);
    g_free(phase->cause);
    phase->cause =
        g_strconcat(advice, " The other cases are judged at the rate that it delivers.", NULL);
}

static bool has_lines(const CaseResult *control)
{
    for (guint i = 0; i < control->checks->len; i++) {
        const CheckResult *check = control->checks->pdata[i];
        if (g_str_equal(check->name, source_lines_aspect.name))
            return check->result != RESULT_UNSUPPORTED;
    }
    return false;
}

static bool is_fault(const CheckResult *check)
{
    return check->result == RESULT_FAIL && check_kind_is_automatic(check->kind);
}

static bool is_gift(const CheckResult *check)
{
    return check->has_given;
}

static GStrv list_checks(const CaseResult *control, bool (*is_wanted)(const CheckResult *check))
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (guint i = 0; i < control->checks->len; i++) {
        const CheckResult *check = control->checks->pdata[i];
        if (is_wanted(check))
            g_strv_builder_add(names, check->name);
    }
    return g_strv_builder_end(names);
}

bool control_accept(CaseResult *control, const RunSettings *settings, const Task *task,
                    Calibration *calibration)
{
    const Runtime *runtime = task->entry->expectation->runtime;
    // Its toolchain is missing, and each of its cases will say so.
    if (control->result == RESULT_SKIP && runtime->is_optional)
        return true;
    bool has_verdict = control->result == RESULT_PASS || control->result == RESULT_FAIL ||
                       control->result == RESULT_INCONCLUSIVE;
    double rate = delivered_hz(control, runtime);
    if (!has_verdict || case_result_is_cut_short(control) || rate == 0 || rate > implausible_hz) {
        refuse(control, settings->adapter, runtime);
        return false;
    }
    Sampling sampling = task_sampling(task, settings);
    bool is_wrong = has_wrong_rate(control, runtime, &sampling);
    if (is_wrong && !has_lost_stacks(control))
        explain_rate(control, runtime, &sampling);
    if (is_wrong || !sampling_is_exact(&sampling))
        calibration->rate = sampling_range_after(&sampling, delivery_of(control, rate));
    calibration->faults = list_checks(control, is_fault);
    calibration->gifts = list_checks(control, is_gift);
    calibration->gives_lines = has_lines(control);
    return true;
}

static bool is_loss(const CheckResult *check)
{
    return check->result == RESULT_FAIL &&
           (check->kind == CHECK_KIND_PHASE || check->kind == CHECK_KIND_PRESENCE ||
            check->kind == CHECK_KIND_SURVIVAL);
}

// What a baseline lists as a race is excused each time, so only the cases can show that it lasts.
static bool may_be_chance(const CaseResult *control)
{
    unsigned losses = 0, races = 0;
    for (guint i = 0; i < control->checks->len; i++) {
        const CheckResult *check = control->checks->pdata[i];
        losses += is_loss(check);
        races += is_loss(check) && check_is_flaky(check);
    }
    return races > 0 && races == losses;
}

bool control_is_lost(const CaseResult *control)
{
    if (control->result != RESULT_FAIL || may_be_chance(control))
        return false;
    const CheckResult *phase = phase_check(control);
    if (phase && phase->expected > 0 && !isnan(phase->observed))
        return phase->observed < least_useful_share * phase->expected;
    return case_result_is_cut_short(control) || control->samples == 0;
}
