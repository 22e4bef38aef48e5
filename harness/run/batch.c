#include "harness/run/batch.h"

#include "harness/run/control.h"
#include "harness/run/plan/attempt.h"
#include "harness/run/plan/waves.h"
#include "harness/run/process/cgroup.h"
#include "harness/run/process/job.h"
#include "harness/run/session/recording.h"
#include "harness/run/workload/builder.h"
#include "lib/files.h"

#include <string.h>
#include <unistd.h>

// The folders of a profiler or of a recording.
typedef struct {
    char *folder, *temp, *cgroup;
} Place;

// A profiler that outlives the recordings, if the adapter has such a one.
typedef struct {
    Agent *agent;
    Place place;
    unsigned starts;
} Residence;

// One round of a batch: a recording, and the folders that it needs.
typedef struct {
    const Batch *batch;
    Supervisor *supervisor;
    Residence *residence;
    GPtrArray *all; // the attempts of the batch
    unsigned number;
    GPtrArray *attempts; // those that want this sitting, in the order of the recording's workloads
    Place place;
    char *silence_marker;
    Recording *recording;
} Sitting;

static void place_clear(Place *place)
{
    if (place->cgroup)
        cgroup_remove(place->cgroup);
    if (place->temp)
        files_remove_tree(place->temp, NULL);
    g_free(place->folder);
    g_free(place->temp);
    g_free(place->cgroup);
    *place = (Place){0};
}

static void residence_clear(Residence *residence)
{
    g_clear_pointer(&residence->agent, agent_free);
    place_clear(&residence->place);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Residence, residence_clear)

static void sitting_clear(Sitting *sitting)
{
    bool agent_goes_on = sitting->recording && recording_left_agent_fit(sitting->recording);
    recording_free(sitting->recording);
    if (!agent_goes_on)
        residence_clear(sitting->residence);
    place_clear(&sitting->place);
    g_ptr_array_unref(sitting->attempts);
    g_free(sitting->silence_marker);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sitting, sitting_clear)

// The first round's files lie in the case's folder, and a later one's in a folder inside it.
static char *folder_of_round(const Sitting *sitting, const Attempt *attempt)
{
    g_autofree char *later =
        attempt->rounds > 0 ? g_strdup_printf("round-%u", attempt->rounds + 1) : NULL;
    return g_build_filename(sitting->batch->folders->out, attempt->folder, later, NULL);
}

static bool add_target(Sitting *sitting, const Attempt *attempt, GError **error)
{
    g_autofree char *folder = folder_of_round(sitting, attempt);
    if (!recording_add_workload(sitting->recording, attempt->task,
                                judge_next_cpu_ms(attempt->judge), folder, error))
        return false;

    g_autofree char *path = g_build_filename(folder, "command", NULL);
    g_autofree char *command = attempt_repeat_command(attempt);
    g_autoptr(GString) line = g_string_append_c(g_string_new(command), '\n');
    if (!files_replace(path, line->str, line->len, error))
        return false;
    if (attempt->task->mode != MODE_SYSTEM)
        return true;
    g_autofree char *link = g_build_filename(folder, "profiler", NULL);
    g_autofree char *shared = g_strconcat(attempt->rounds > 0 ? "../" : "", "../../",
                                          strrchr(sitting->place.folder, '/') + 1, NULL);
    return symlink(shared, link) == 0 || error_system(error, "cannot make %s", link);
}

// A recording that has an agent borrows its cgroup.
static bool make_place(Place *place, const Sitting *sitting, const char *name, GError **error)
{
    const Batch *batch = sitting->batch;
    const Attempt *first = sitting->attempts->pdata[0];
    Mode mode = first->task->mode;
    place->folder = mode == MODE_SYSTEM ? g_build_filename(batch->folders->out, "cases", name, NULL)
                                        : folder_of_round(sitting, first);
    place->temp = g_build_filename(batch->folders->temp, name, NULL);
    if (adapter_uses(batch->settings->adapter, mode, PLACEHOLDER_CGROUP) &&
        !sitting->residence->agent)
        place->cgroup = g_build_filename(batch->folders->cgroup, name, NULL);
    const char *const folders[] = {place->folder, place->temp, place->cgroup, NULL};
    for (const char *const *folder = folders; *folder; folder++)
        if (g_mkdir_with_parents(*folder, 0777) != 0)
            return error_system(error, "cannot make %s", *folder);
    return true;
}

// The tasks of a batch are all asked for one period.
static Sampling sampling_of(const Sitting *sitting)
{
    return task_sampling(sitting->batch->tasks->pdata[0], sitting->batch->settings);
}

static bool ensure_agent(const Sitting *sitting, GError **error)
{
    Residence *residence = sitting->residence;
    if (residence->agent)
        return true;
    Place *place = &residence->place;
    g_autofree char *name =
        g_strdup_printf("agent.%u.%u", sitting->batch->number, ++residence->starts);
    if (!make_place(place, sitting, name, error))
        return false;
    Sampling sampling = sampling_of(sitting);
    residence->agent = agent_new(sitting->supervisor, sitting->batch->settings, &sampling,
                                 place->folder, place->temp, place->cgroup);
    return true;
}

static bool prepare_round(Sitting *sitting, GError **error)
{
    const Batch *batch = sitting->batch;
    const Attempt *first = sitting->attempts->pdata[0];
    Mode mode = first->task->mode;
    g_autofree char *name =
        g_strdup_printf("%s.%u.%u", mode_name(mode), batch->number, sitting->number);
    bool has_agent = mode == MODE_SYSTEM && batch->settings->adapter->streams;
    if ((has_agent && !ensure_agent(sitting, error)) ||
        !make_place(&sitting->place, sitting, name, error))
        return false;

    sitting->silence_marker = g_build_filename(batch->folders->temp, "launcher-is-silent", NULL);
    RecordingPlan plan = {
        .settings = batch->settings,
        .sampling = sampling_of(sitting),
        .mode = mode,
        .folder = sitting->place.folder,
        .temp = sitting->place.temp,
        .cgroup = has_agent ? sitting->residence->place.cgroup : sitting->place.cgroup,
        .agent = sitting->residence->agent,
        .is_shared = sitting->attempts->len > 1,
        .is_control = first->task->is_control,
        .silence_marker = sitting->silence_marker,
    };
    for (guint i = 0; i < sitting->attempts->len; i++)
        plan.needs_counters |= attempt_needs_counters(sitting->attempts->pdata[i]);
    sitting->recording = recording_new(sitting->supervisor, &plan);
    for (guint i = 0; i < sitting->attempts->len; i++)
        if (!add_target(sitting, sitting->attempts->pdata[i], error))
            return false;
    return true;
}

static bool is_undecided(const Attempt *attempt)
{
    return judge_next_cpu_ms(attempt->judge) > 0;
}

// The cases that share the control's agent began before it could show how to judge them.
static void calibrate_by(const Attempt *control, const Sitting *sitting)
{
    const Batch *batch = sitting->batch;
    g_autoptr(CaseResult) result = attempt_result(control);
    control_accept(result, batch->settings, control->task,
                   &batch->calibrations[control->task->entry->expectation->runtime->index]);
    for (guint i = 0; i < sitting->all->len; i++) {
        Attempt *attempt = sitting->all->pdata[i];
        if (attempt->rounds == 0 && is_undecided(attempt))
            attempt_renew_judge(attempt);
    }
}

static void run_round(Sitting *sitting)
{
    job_reclaim(sitting->supervisor);
    g_autoptr(GError) error = NULL;
    if (!prepare_round(sitting, &error)) {
        for (guint i = 0; i < sitting->attempts->len; i++)
            judge_abandon(((Attempt *)sitting->attempts->pdata[i])->judge, RESULT_BROKEN,
                          error->message);
        return;
    }
    int64_t started_us = g_get_monotonic_time();
    recording_run(sitting->recording);
    int64_t running_us = g_get_monotonic_time() - started_us;
    if (supervisor_interruption(sitting->supervisor))
        return;
    recording_read_output(sitting->recording);
    for (guint i = 0; i < sitting->attempts->len; i++) {
        Attempt *attempt = sitting->attempts->pdata[i];
        attempt_count_round(attempt, sitting->attempts->len > 1
                                         ? recording_working_us(sitting->recording, i)
                                         : running_us);
        attempt_add_round(attempt, sitting->recording, i);
        if (attempt->task->is_control && !is_undecided(attempt))
            calibrate_by(attempt, sitting);
    }
}

static Attempt *begin_attempt(const Task *task, const RunSettings *settings, Supervisor *supervisor)
{
    Attempt *attempt = attempt_new(task, settings);
    if (judge_next_cpu_ms(attempt->judge) == 0 || supervisor_interruption(supervisor))
        return attempt;
    g_autoptr(GError) error = NULL;
    g_autofree char *lack = NULL;
    if (builder_has_no_compiler(task->entry))
        judge_abandon(attempt->judge, RESULT_SKIP, "it has to be compiled: install gcc and make");
    else if (!builder_ensure(supervisor, task->entry, settings->timeout_factor, &error))
        judge_abandon(attempt->judge, RESULT_BROKEN, error->message);
    else if ((lack = builder_stand_in_reason(task->entry)))
        judge_abandon(attempt->judge, RESULT_SKIP, lack);
    attempt->started_us = g_get_monotonic_time();
    return attempt;
}

// How it stops counts for the cases that it served last.
static void stop_agent_if_done(const Sitting *sitting, const GPtrArray *attempts)
{
    for (guint i = 0; i < attempts->len; i++)
        if (is_undecided(attempts->pdata[i]))
            return;
    if (sitting->recording && recording_left_agent_fit(sitting->recording) &&
        !recording_stop_agent(sitting->recording))
        for (guint i = 0; i < sitting->attempts->len; i++)
            attempt_add_round(sitting->attempts->pdata[i], sitting->recording, i);
}

static void deliver_decided(const GPtrArray *attempts, const BatchListener *listener)
{
    for (guint i = 0; i < attempts->len; i++) {
        Attempt *attempt = attempts->pdata[i];
        // The control comes first, and no other result means anything without it.
        if (is_undecided(attempt) && attempt->task->is_control)
            return;
        if (is_undecided(attempt) || attempt->delivered)
            continue;
        g_autoptr(CaseResult) result = attempt_result(attempt);
        listener->decided(i, result, listener->data);
        attempt->delivered = true;
    }
}

static void announce(const Sitting *sitting, const BatchListener *listener)
{
    const Attempt *first = sitting->attempts->pdata[0];
    g_autoptr(GString) text = g_string_new(first->task->entry->id);
    if (sitting->attempts->len > 1)
        g_string_append_printf(text, " and %u more", sitting->attempts->len - 1);
    listener->began(text->str, listener->data);
}

void batch_run(const Batch *batch, Supervisor *supervisor, const BatchListener *listener)
{
    g_autoptr(GPtrArray) attempts = g_ptr_array_new_with_free_func((GDestroyNotify)attempt_free);
    for (guint i = 0; i < batch->tasks->len; i++)
        g_ptr_array_add(attempts,
                        begin_attempt(batch->tasks->pdata[i], batch->settings, supervisor));

    g_auto(Residence) residence = {0};
    if (!supervisor_interruption(supervisor))
        deliver_decided(attempts, listener);
    for (unsigned number = 1; !supervisor_interruption(supervisor); number++) {
        g_auto(Sitting) sitting = {
            batch,    supervisor, &residence,
            attempts, number,     .attempts = waves_next(attempts, batch->settings, number == 1)};
        if (sitting.attempts->len == 0)
            return;
        announce(&sitting, listener);
        run_round(&sitting);
        stop_agent_if_done(&sitting, attempts);
        // Before its files are removed, so that the next case need not wait for that.
        if (!supervisor_interruption(supervisor))
            deliver_decided(attempts, listener);
    }
}
