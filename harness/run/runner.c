#include "harness/run/runner.h"

#include "harness/judge/findings.h"
#include "harness/model/exit_code.h"
#include "harness/run/control.h"
#include "harness/run/files/temp_folder.h"
#include "harness/run/plan/attempt.h"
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
    Calibration calibrations[MODE_ANY + 1][MAX_RUNTIMES];
    unsigned batch_count, done, total;
    // Each has a bit for each Runtime.
    unsigned in_use, selected_controls, failed_controls;
    bool has_stopped; // at a failure
} Run;

static unsigned runtime_of(const Case *entry)
{
    return entry->expectation->runtime->index;
}

// Each mode in use gets a control, since each has a command of its own that may be wrong.
static void plan_controls(Run *run, const Case *control, unsigned modes)
{
    Mode first_mode = settings_choose_mode(run->settings, control);
    Task first = {control, first_mode, .repetition = 1, .is_control = true};
    g_array_append_val(run->tasks, first);
    run->in_use |= 1U << runtime_of(control);
    run->total++;
    for (Mode mode = MODE_LAUNCH; mode <= MODE_SYSTEM; mode <<= 1) {
        Task further = {control, mode, .repetition = 0, .is_control = true};
        if (mode & modes & ~first_mode)
            g_array_append_val(run->tasks, further);
    }
}

static void plan_all_controls(Run *run, const Case *last_resort, const GArray *wanted)
{
    const Case *controls[MAX_RUNTIMES] = {0};
    unsigned modes[MAX_RUNTIMES] = {0};
    for (guint i = 0; i < wanted->len; i++) {
        const Task *task = &g_array_index(wanted, Task, i);
        controls[runtime_of(task->entry)] = task->entry->control;
        modes[runtime_of(task->entry)] |= task->mode;
    }
    for (unsigned runtime = 0; runtime < MAX_RUNTIMES; runtime++)
        if (modes[runtime])
            plan_controls(run, controls[runtime], modes[runtime]);
    if (!run->in_use)
        plan_controls(run, last_resort, 0);
}

static GArray *list_wanted(const RunSettings *settings, const GPtrArray *cases)
{
    if (settings->only_tasks)
        return g_array_copy((GArray *)settings->only_tasks);
    GArray *wanted = g_array_new(FALSE, FALSE, sizeof(Task));
    for (guint i = 0; i < cases->len; i++) {
        Task task = {cases->pdata[i], settings_choose_mode(settings, cases->pdata[i]),
                     .repetition = 1};
        for (; task.repetition <= settings->repeat; task.repetition++)
            g_array_append_val(wanted, task);
    }
    return wanted;
}

static void plan_tasks(Run *run, const Case *control, const GPtrArray *cases)
{
    g_autoptr(GArray) wanted = list_wanted(run->settings, cases);
    plan_all_controls(run, control, wanted);
    for (guint i = 0; i < wanted->len; i++) {
        Task task = g_array_index(wanted, Task, i);
        unsigned runtime = runtime_of(task.entry);
        bool is_planned = task.entry == task.entry->control && (run->in_use >> runtime & 1);
        run->selected_controls |= (unsigned)is_planned << runtime;
        if (is_planned && task.repetition == 1)
            continue;
        task.calibration = is_planned ? NULL : &run->calibrations[task.mode][runtime];
        g_array_append_val(run->tasks, task);
        run->total++;
    }
    run->results = g_new0(CaseResult *, run->tasks->len);
}

static void batch_free(gpointer data)
{
    Batch *batch = data;
    g_ptr_array_unref(batch->tasks);
    g_free(batch);
}

static Batch *add_batch(Run *run, GPtrArray *batches, const Task *task)
{
    Batch *batch = g_new(Batch, 1);
    *batch = (Batch){run->settings, &run->folders, g_ptr_array_new(), ++run->batch_count,
                     run->calibrations[task->mode]};
    g_ptr_array_add(batches, batch);
    return batch;
}

static bool gives_up(void *data)
{
    const Run *run = data;
    return run->has_stopped || run->failed_controls == run->in_use;
}

static bool has_failed_control(Run *run, const Task *task)
{
    return gives_up(run) || (run->failed_controls >> runtime_of(task->entry) & 1);
}

static void on_finished(const Task *task, CaseResult *result, void *data)
{
    Run *run = data;
    unsigned runtime = runtime_of(task->entry);
    // It was cut short, or it shared the agent of a control that failed.
    if (run->has_stopped || (has_failed_control(run, task) && !task->is_control)) {
        case_result_free(result);
        return;
    }
    if (task->is_control) {
        bool accepted =
            control_accept(result, run->settings, task, &run->calibrations[task->mode][runtime]);
        // One report of a wrong set-up is enough, and a second mode's control is only news if it
        // fails.
        if (accepted ? task->repetition == 0 &&
                           (result->result == RESULT_PASS || result->result == RESULT_SKIP)
                     : has_failed_control(run, task)) {
            case_result_free(result);
            return;
        }
        run->failed_controls |= (unsigned)!accepted << runtime;
        result->control_only = !(run->selected_controls >> runtime & 1);
    }
    run->results[task - (const Task *)run->tasks->data] = result;
    run->done++;
    if (run->listener->finished)
        run->listener->finished(result, run->listener->data);
    // By now the listener has held it against the baseline.
    run->has_stopped =
        run->settings->fails_fast && exit_code_is_failed_by_case(result, run->settings->strict);
}

static void on_changed(const char *running, void *data)
{
    const Run *run = data;
    if (run->listener->progress)
        run->listener->progress(run->done, run->total, running, run->listener->data);
}

typedef enum {
    STAGE_CONTROLS,
    STAGE_SINGLE_CASES,
    STAGE_UNDISTURBED_CASES, // the profiler of another job may interrupt every processor
    STAGE_SHARED_CASES,
    STAGE_SHARED_AT_DEFAULT_RATE,
    STAGE_COUNT
} Stage;

static Stage stage_of(const Task *task, const Adapter *adapter)
{
    // An agent is started once, for its control and the cases.
    if (task->is_control && !(task->mode == MODE_SYSTEM && adapter->streams))
        return STAGE_CONTROLS;
    if (task->mode != MODE_SYSTEM)
        return task->entry->expectation->cost == COST_CASE_OVERHEAD ? STAGE_UNDISTURBED_CASES
                                                                    : STAGE_SINGLE_CASES;
    return task->entry->at_default_rate ? STAGE_SHARED_AT_DEFAULT_RATE : STAGE_SHARED_CASES;
}

static void run_stage(Run *run, Stage stage)
{
    g_autoptr(GPtrArray) batches = g_ptr_array_new_with_free_func(batch_free);
    g_autofree Batch **shared = g_new0(Batch *, run->settings->repeat + 1);
    for (guint i = 0; i < run->tasks->len; i++) {
        Task *task = &g_array_index(run->tasks, Task, i);
        if (stage_of(task, run->settings->adapter) != stage || has_failed_control(run, task))
            continue;
        Batch **batch = &shared[MAX(task->repetition, 1)];
        if (stage < STAGE_SHARED_CASES || !*batch)
            *batch = add_batch(run, batches, task);
        g_ptr_array_add((*batch)->tasks, task);
    }
    // A shared batch keeps all the jobs busy by itself.
    unsigned jobs = stage >= STAGE_UNDISTURBED_CASES ? 1 : run->settings->jobs;
    pool_run(run->supervisor, batches, jobs,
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
    for (Stage stage = 0; stage < STAGE_COUNT && !gives_up(run); stage++)
        run_stage(run, stage);
    return true;
}

static void report_unusable_profiler(Run *run, const GError *cause)
{
    const Task *control = &g_array_index(run->tasks, Task, 0);
    on_finished(control, attempt_broken_result(control, run->settings, cause->message), run);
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
    g_autoptr(GArray) tasks = g_array_new(FALSE, FALSE, sizeof(Task));
    Run run = {supervisor, settings, listener, .tasks = tasks};
    plan_tasks(&run, control, cases);
    g_autofree CaseResult **results = run.results;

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
        for (unsigned runtime = 0; runtime < MAX_RUNTIMES; runtime++)
            g_strfreev(run.calibrations[mode][runtime].faults);
    findings_fill(result);
    result->interrupted = result->failed_fast || supervisor_interruption(supervisor) != 0;
    result->seconds = (double)(g_get_monotonic_time() - started_us) / G_USEC_PER_SEC;
    return g_steal_pointer(&result);
}
