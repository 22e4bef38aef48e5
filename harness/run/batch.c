#include "harness/run/batch.h"

#include "harness/run/attempt.h"
#include "harness/run/control.h"
#include "harness/run/plan/plan.h"
#include "harness/run/plan/sharing.h"
#include "harness/run/process/job.h"
#include "harness/run/session/agent.h"
#include "harness/run/session/one_shot.h"
#include "harness/run/workload/builder.h"
#include "lib/files.h"

#include <unistd.h>

// A batch while it runs.
typedef struct {
    const Batch *batch;
    Supervisor *supervisor;
    const BatchListener *listener;
    Session *session;
    GPtrArray *attempts; // for each task
    unsigned recordings;
} Work;

static Attempt *member(const Work *work, const Group *group, guint index)
{
    return work->attempts->pdata[g_array_index(group->members, guint, index)];
}

static bool is_undecided(const Attempt *attempt)
{
    return judge_next_cpu_ms(attempt->judge) > 0;
}

// The first round's files lie in the case's folder, and a later one's in a folder inside it.
static char *folder_of_round(const RunFolders *run, const Attempt *attempt)
{
    g_autofree char *later =
        attempt->rounds > 0 ? g_strdup_printf("round-%u", attempt->rounds + 1) : NULL;
    return g_build_filename(run->out, attempt->folder, later, NULL);
}

static bool add_workload(Recording *recording, const Attempt *attempt, GError **error)
{
    g_autofree char *folder = folder_of_round(recording->run, attempt);
    if (!recording_add_workload(recording, attempt->task, judge_next_cpu_ms(attempt->judge), folder,
                                error))
        return false;

    g_autofree char *path = g_build_filename(folder, "command", NULL);
    g_autofree char *command = attempt_repeat_command(attempt);
    g_autoptr(GString) line = g_string_append_c(g_string_new(command), '\n');
    if (!files_replace(path, line->str, line->len, error))
        return false;
    if (g_str_equal(folder, recording->folder))
        return true;
    g_autofree char *link = g_build_filename(folder, "profiler", NULL);
    g_autofree char *shared =
        g_strconcat(attempt->rounds > 0 ? "../" : "", "../../", recording->name, NULL);
    return symlink(shared, link) == 0 || error_system(error, "cannot make %s", link);
}

static bool prepare(const Work *work, const Group *group, Recording *recording, GError **error)
{
    if (!recording_open(recording, error) ||
        !work->session->prepare(work->session, recording, error))
        return false;
    for (guint i = 0; i < group->members->len; i++)
        if (!add_workload(recording, member(work, group, i), error))
            return false;
    return true;
}

// The cases that share the control's agent began before it could show how to judge them.
static void calibrate_by(const Work *work, const Attempt *control)
{
    g_autoptr(CaseResult) result = attempt_result(control);
    control_accept(result, work->batch->settings, control->task,
                   &work->batch->calibrations[task_runtime(control->task)->index]);
    for (guint i = 0; i < work->attempts->len; i++) {
        Attempt *attempt = work->attempts->pdata[i];
        if (attempt->rounds == 0 && is_undecided(attempt))
            attempt_renew_judge(attempt);
    }
}

// How the profiler stops counts for the cases that it served last.
static void end_session_if_done(const Work *work, const Group *group, Recording *recording)
{
    for (guint i = 0; i < work->attempts->len; i++)
        if (is_undecided(work->attempts->pdata[i]))
            return;
    if (!session_end(work->session, recording))
        for (guint i = 0; i < group->members->len; i++)
            attempt_add_round(member(work, group, i), recording, i);
}

static void record_and_judge(const Work *work, const Group *group, Recording *recording)
{
    int64_t started_us = g_get_monotonic_time();
    session_record(work->session, recording);
    int64_t running_us = g_get_monotonic_time() - started_us;
    if (supervisor_interruption(work->supervisor))
        return;
    recording_read_output(recording);
    for (guint i = 0; i < group->members->len; i++) {
        Attempt *attempt = member(work, group, i);
        int64_t working_us = target_working_us(targets_get(recording->targets, i));
        attempt_count_round(attempt, group->members->len > 1 ? working_us : running_us);
        attempt_add_round(attempt, recording, i);
        if (attempt->task->is_control && !is_undecided(attempt))
            calibrate_by(work, attempt);
    }
    end_session_if_done(work, group, recording);
}

static void deliver_decided(const Work *work)
{
    if (supervisor_interruption(work->supervisor))
        return;
    for (guint i = 0; i < work->attempts->len; i++) {
        Attempt *attempt = work->attempts->pdata[i];
        // The control comes first, and no other result means anything without it.
        if (is_undecided(attempt) && attempt->task->is_control)
            return;
        if (is_undecided(attempt) || attempt->delivered)
            continue;
        g_autoptr(CaseResult) result = attempt_result(attempt);
        work->listener->decided(i, result, work->listener->data);
        attempt->delivered = true;
    }
}

static void announce(const Work *work, const Group *group)
{
    g_autoptr(GString) text = g_string_new(member(work, group, 0)->task->entry->id);
    if (group->members->len > 1)
        g_string_append_printf(text, " and %u more", group->members->len - 1);
    work->listener->began(text->str, work->listener->data);
}

static void run_round(Work *work, const Group *group)
{
    const Batch *batch = work->batch;
    const Attempt *first = member(work, group, 0);
    Mode mode = first->task->mode;
    g_autofree char *name =
        g_strdup_printf("%s.%u.%u", mode_name(mode), batch->number, ++work->recordings);
    g_autofree char *folder = mode == MODE_SYSTEM
                                  ? g_build_filename(batch->folders->out, "cases", name, NULL)
                                  : folder_of_round(batch->folders, first);
    g_auto(Recording) recording = {
        .supervisor = work->supervisor,
        .settings = batch->settings,
        .run = batch->folders,
        .name = name,
        .folder = folder,
        .mode = mode,
        .sampling = task_sampling(first->task, batch->settings),
        .is_control = first->task->is_control,
        .needs_counters = group->needs_counters,
        .precedes_agent = group->precedes_agent,
    };
    announce(work, group);
    job_reclaim(work->supervisor);
    g_autoptr(GError) error = NULL;
    if (prepare(work, group, &recording, &error))
        record_and_judge(work, group, &recording);
    for (guint i = 0; error && i < group->members->len; i++)
        judge_abandon(member(work, group, i)->judge, RESULT_BROKEN, error->message);
    // Before its files are removed, so that the next case need not wait for that.
    deliver_decided(work);
}

static Group next_group(const Work *work)
{
    g_autofree int *rounds = g_new(int, work->attempts->len);
    for (guint i = 0; i < work->attempts->len; i++) {
        const Attempt *attempt = work->attempts->pdata[i];
        rounds[i] = is_undecided(attempt) ? (int)attempt->rounds : PLAN_DECIDED;
    }
    return plan_next_group(work->batch->tasks, rounds, work->batch->settings);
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

void batch_run(const Batch *batch, Supervisor *supervisor, const BatchListener *listener)
{
    g_autoptr(GPtrArray) attempts = g_ptr_array_new_with_free_func((GDestroyNotify)attempt_free);
    for (guint i = 0; i < batch->tasks->len; i++)
        g_ptr_array_add(attempts,
                        begin_attempt(batch->tasks->pdata[i], batch->settings, supervisor));

    g_autoptr(Session) session = sharing_has_agent(batch->tasks->pdata[0], batch->settings)
                                     ? agent_session_new(batch->number)
                                     : one_shot_session_new();
    Work work = {batch, supervisor, listener, session, .attempts = attempts};
    deliver_decided(&work);
    while (!supervisor_interruption(supervisor)) {
        Group group = next_group(&work);
        g_autoptr(GArray) members = group.members;
        if (members->len == 0)
            return;
        run_round(&work, &group);
    }
}
