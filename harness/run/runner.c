#include "harness/run/runner.h"

#include "harness/judge/whole_run.h"
#include "harness/model/exit_code.h"
#include "harness/run/attempt.h"
#include "harness/run/control.h"
#include "harness/run/deferral.h"
#include "harness/run/files/temp_folder.h"
#include "harness/run/plan/plan.h"
#include "harness/run/pool.h"
#include "harness/run/profiler/probe.h"
#include "harness/run/setup/machine.h"

typedef struct {
    Supervisor *supervisor;
    const RunSettings *settings;
    const RunListener *listener;
    RunFolders folders;
    GArray *tasks;        // of Task: the controls, then the rest
    CaseResult **results; // for each task
    CaseResult **held;    // for each task: its result, while its build's control has none
    Calibration calibrations[MODE_ANY + 1][MAX_RUNTIMES];
    unsigned batch_count, done, total;
    // Each has a bit for each Runtime.
    unsigned in_use, failed_controls;
    bool has_stopped; // at a failure
} Run;

static Calibration *calibration_of(Run *run, const Task *task)
{
    return &run->calibrations[task->mode][task_runtime(task)->index];
}

static void take_tasks(Run *run, GArray *tasks)
{
    run->tasks = tasks;
    run->results = g_new0(CaseResult *, tasks->len);
    run->held = g_new0(CaseResult *, tasks->len);
    for (guint i = 0; i < tasks->len; i++) {
        Task *task = &g_array_index(tasks, Task, i);
        if (task->is_control)
            run->in_use |= task_runtime(task)->bit;
        else if (task->entry != task->entry->control)
            task->calibration = calibration_of(run, task);
        run->total += task->repetition > 0;
    }
}

static bool gives_up(void *data)
{
    const Run *run = data;
    return run->has_stopped || run->failed_controls == run->in_use;
}

static bool has_failed_control(Run *run, const Task *task)
{
    return gives_up(run) || (run->failed_controls & task_runtime(task)->bit);
}

static RunSoFar so_far(const Run *run)
{
    return (RunSoFar){run->tasks, run->results};
}

static void take_result(Run *run, const Task *task, CaseResult *result)
{
    // It was cut short, or it shared the agent of a control that failed.
    if (run->has_stopped || (has_failed_control(run, task) && !task->is_control)) {
        case_result_free(result);
        return;
    }
    if (task->is_control) {
        bool accepted = control_accept(result, run->settings, task, calibration_of(run, task));
        // One report of a wrong set-up is enough, and a second mode's control is only news if it
        // fails.
        if (accepted ? task->repetition == 0 &&
                           (result->result == RESULT_PASS || result->result == RESULT_SKIP)
                     : has_failed_control(run, task)) {
            case_result_free(result);
            return;
        }
        run->failed_controls |= accepted ? 0 : task_runtime(task)->bit;
        result->control_only = !task->is_selected;
    }
    result->control_only |= task->is_only_for_its_build;
    run->results[task - (const Task *)run->tasks->data] = result;
    run->done++;
    if (run->listener->finished)
        run->listener->finished(result, run->listener->data);
    // By now the listener has held it against the baseline.
    run->has_stopped =
        run->settings->fails_fast && exit_code_is_failed_by_case(result, run->settings->strict);
}

// A case that shares its profiler does not wait for the control of its build, but its result does.
static void release_held_results(Run *run, bool all)
{
    for (guint i = 0; i < run->tasks->len; i++) {
        const Task *task = &g_array_index(run->tasks, Task, i);
        if (!run->held[i] || (!all && deferral_is_undecided(so_far(run), task)))
            continue;
        g_autoptr(CaseResult) own = g_steal_pointer(&run->held[i]);
        // A lost control says nothing about a crash or a hang that was seen.
        CaseResult *skip = case_result_is_cut_short(own)
                               ? NULL
                               : deferral_to_control(so_far(run), task, run->settings);
        take_result(run, task, skip ? skip : g_steal_pointer(&own));
    }
}

static void on_finished(const Task *task, CaseResult *result, void *data)
{
    Run *run = data;
    run->held[task - (const Task *)run->tasks->data] = result;
    release_held_results(run, false);
    // What it has released may be the control that others wait for.
    if (task->entry == task->entry->build_control)
        release_held_results(run, false);
}

static bool is_settled_without_a_run(Run *run, const Task *task)
{
    if (has_failed_control(run, task))
        return true;
    CaseResult *skip = deferral_to_default(so_far(run), task, run->settings);
    if (skip || (skip = deferral_to_control(so_far(run), task, run->settings)))
        on_finished(task, skip, run);
    return skip != NULL;
}

static void on_changed(const char *running, void *data)
{
    const Run *run = data;
    if (run->listener->progress)
        run->listener->progress(run->done, run->total, running, run->listener->data);
}

static void run_stage(Run *run, const Stage *stage)
{
    g_autoptr(GPtrArray) batches = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < stage->batches->len; i++) {
        GPtrArray *tasks = stage->batches->pdata[i];
        for (guint j = tasks->len; j-- > 0;)
            if (is_settled_without_a_run(run, tasks->pdata[j]))
                g_ptr_array_remove_index(tasks, j);
        if (tasks->len == 0)
            continue;
        Batch batch = {run->settings, &run->folders, tasks, ++run->batch_count,
                       run->calibrations[((const Task *)tasks->pdata[0])->mode]};
        g_ptr_array_add(batches, g_memdup2(&batch, sizeof batch));
    }
    pool_run(run->supervisor, batches, stage->at_once,
             &(PoolListener){on_finished, on_changed, gives_up, run});
}

static bool needs_cgroup(const Run *run)
{
    for (guint i = 0; i < run->tasks->len; i++) {
        Mode mode = g_array_index(run->tasks, Task, i).mode;
        if (mode && adapter_uses(run->settings->adapter, mode, PLACEHOLDER_CGROUP))
            return true;
    }
    return false;
}

static bool run_in_folders(Run *run, GError **error)
{
    g_autoptr(TempFolder) folder = temp_folder_new(needs_cgroup(run), error);
    if (!folder)
        return false;
    const char *temp = temp_folder_path(folder), *out = run->settings->out;
    run->folders = (RunFolders){out ? out : temp, temp, temp_folder_cgroup(folder)};
    g_autoptr(GArray) stages = plan_stages(run->tasks, run->settings);
    for (guint i = 0; i < stages->len && !gives_up(run); i++)
        run_stage(run, &g_array_index(stages, Stage, i));
    release_held_results(run, true);
    return true;
}

static void report_unusable_profiler(Run *run, const GError *cause)
{
    const Task *control = &g_array_index(run->tasks, Task, 0);
    on_finished(control,
                attempt_unrun_result(control, run->settings, RESULT_BROKEN, cause->message), run);
}

static RunResult *describe_run(const RunSettings *settings)
{
    RunResult *result = run_result_new();
    machine_describe(result);
    result->profiler_name = g_strdup(settings->adapter->name);
    result->hz = (unsigned)sampling_hz(&settings->sampling);
    result->jobs = settings->jobs;
    result->seed = settings->seed;
    return result;
}

RunResult *runner_run(Supervisor *supervisor, const RunSettings *settings, const Case *control,
                      const GPtrArray *cases, const RunListener *listener, GError **error)
{
    int64_t started_us = g_get_monotonic_time();
    g_autoptr(RunResult) result = describe_run(settings);
    g_autoptr(GArray) tasks = plan_tasks(settings, control, cases);
    Run run = {supervisor, settings, .listener = listener};
    take_tasks(&run, tasks);
    g_autofree CaseResult **results = run.results;
    g_autofree CaseResult **held G_GNUC_UNUSED = run.held;

    g_autoptr(GError) cause = NULL;
    if (settings->is_probed ||
        probe_can_run(supervisor, settings->adapter, &settings->sampling, &cause)) {
        result->profiler_version =
            probe_version(supervisor, settings->adapter, &settings->sampling);
        if (!run_in_folders(&run, error))
            return NULL;
    } else if (!supervisor_interruption(supervisor)) {
        report_unusable_profiler(&run, cause);
    }
    for (guint i = 0; i < tasks->len; i++) {
        result->failed_fast |=
            run.has_stopped && !results[i] && g_array_index(tasks, Task, i).repetition > 0;
        if (results[i] && !settings->out)
            g_clear_pointer(&results[i]->folder, g_free);
        if (results[i])
            g_ptr_array_add(result->cases, results[i]);
    }
    for (size_t mode = 0; mode < G_N_ELEMENTS(run.calibrations); mode++)
        for (unsigned runtime = 0; runtime < MAX_RUNTIMES; runtime++) {
            g_strfreev(run.calibrations[mode][runtime].faults);
            g_strfreev(run.calibrations[mode][runtime].gifts);
        }
    whole_run_fill(result);
    result->interrupted = result->failed_fast || supervisor_interruption(supervisor) != 0;
    result->seconds = (double)(g_get_monotonic_time() - started_us) / G_USEC_PER_SEC;
    return g_steal_pointer(&result);
}
