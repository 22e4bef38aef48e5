#include "harness/run/batch.h"

#include "harness/run/attempt.h"
#include "harness/run/builder.h"
#include "harness/run/cgroup.h"
#include "harness/run/recording.h"
#include "lib/files.h"

#include <string.h>
#include <unistd.h>

// One round of a batch: a recording, and the folders that it needs.
typedef struct {
    const Batch *batch;
    Supervisor *supervisor;
    unsigned number;
    GPtrArray *attempts; // those that want this sitting, in the order of the recording's workloads
    char *folder, *temp, *cgroup, *silence_marker;
    Recording *recording;
} Sitting;

static void sitting_clear(Sitting *sitting)
{
    recording_free(sitting->recording);
    if (sitting->cgroup)
        cgroup_remove(sitting->cgroup);
    if (sitting->temp)
        files_remove_tree(sitting->temp, NULL);
    g_ptr_array_unref(sitting->attempts);
    g_free(sitting->folder);
    g_free(sitting->temp);
    g_free(sitting->cgroup);
    g_free(sitting->silence_marker);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sitting, sitting_clear)

// The first round's files lie in the case's folder, and a later one's in a folder inside it.
static char *folder_of_round(const Sitting *sitting, const Attempt *attempt)
{
    g_autofree char *later =
        sitting->number > 1 ? g_strdup_printf("round-%u", sitting->number) : NULL;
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
    g_autofree char *shared = g_strconcat(sitting->number > 1 ? "../" : "", "../../",
                                          strrchr(sitting->folder, '/') + 1, NULL);
    return symlink(shared, link) == 0 || error_system(error, "cannot make %s", link);
}

static bool prepare_round(Sitting *sitting, GError **error)
{
    const Batch *batch = sitting->batch;
    const Attempt *first = sitting->attempts->pdata[0];
    Mode mode = first->task->mode;
    g_autofree char *name =
        g_strdup_printf("%s.%u.%u", mode_name(mode), batch->number, sitting->number);
    sitting->folder = mode == MODE_SYSTEM
                          ? g_build_filename(batch->folders->out, "cases", name, NULL)
                          : folder_of_round(sitting, first);
    sitting->temp = g_build_filename(batch->folders->temp, name, NULL);
    if (adapter_uses(batch->settings->adapter, mode, PLACEHOLDER_CGROUP))
        sitting->cgroup = g_build_filename(batch->folders->cgroup, name, NULL);
    const char *const folders[] = {sitting->folder, sitting->temp, sitting->cgroup, NULL};
    for (const char *const *folder = folders; *folder; folder++)
        if (g_mkdir_with_parents(*folder, 0777) != 0)
            return error_system(error, "cannot make %s", *folder);

    sitting->silence_marker = g_build_filename(batch->folders->temp, "launcher-is-silent", NULL);
    RecordingPlan plan = {
        .settings = batch->settings,
        .mode = mode,
        .folder = sitting->folder,
        .temp = sitting->temp,
        .cgroup = sitting->cgroup,
        .is_control = first->task->is_control,
        .silence_marker = sitting->silence_marker,
    };
    sitting->recording = recording_new(sitting->supervisor, &plan);
    for (guint i = 0; i < sitting->attempts->len; i++)
        if (!add_target(sitting, sitting->attempts->pdata[i], error))
            return false;
    return true;
}

static void run_round(Sitting *sitting)
{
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
        attempt->running_us += running_us;
        attempt_add_round(attempt, sitting->recording, i);
    }
}

static Attempt *begin_attempt(const Task *task, const RunSettings *settings, Supervisor *supervisor)
{
    Attempt *attempt = attempt_new(task, settings);
    if (judge_next_cpu_ms(attempt->judge) == 0 || supervisor_interruption(supervisor))
        return attempt;
    g_autoptr(GError) error = NULL;
    if (builder_has_no_compiler(task->entry))
        judge_abandon(attempt->judge, RESULT_SKIP, "it has to be compiled: install gcc");
    else if (!builder_ensure(supervisor, task->entry, settings->timeout_factor, &error))
        judge_abandon(attempt->judge, RESULT_BROKEN, error->message);
    attempt->started_us = g_get_monotonic_time();
    return attempt;
}

void batch_run(const Batch *batch, Supervisor *supervisor,
               void (*deliver)(guint task_index, const CaseResult *result, void *data), void *data)
{
    g_autoptr(GPtrArray) attempts = g_ptr_array_new_with_free_func((GDestroyNotify)attempt_free);
    for (guint i = 0; i < batch->tasks->len; i++)
        g_ptr_array_add(attempts,
                        begin_attempt(batch->tasks->pdata[i], batch->settings, supervisor));

    for (unsigned number = 1; !supervisor_interruption(supervisor); number++) {
        g_auto(Sitting) sitting = {batch, supervisor, number, .attempts = g_ptr_array_new()};
        for (guint i = 0; i < attempts->len; i++) {
            Attempt *attempt = attempts->pdata[i];
            if (judge_next_cpu_ms(attempt->judge) > 0) {
                g_ptr_array_add(sitting.attempts, attempt);
            } else if (!attempt->delivered) {
                g_autoptr(CaseResult) result = attempt_result(attempt);
                deliver(i, result, data);
                attempt->delivered = true;
            }
        }
        if (sitting.attempts->len == 0)
            return;
        run_round(&sitting);
    }
}
