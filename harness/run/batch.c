#include "harness/run/batch.h"

#include "harness/run/attempt.h"
#include "harness/run/blame.h"
#include "harness/run/builder.h"
#include "harness/run/cgroup.h"
#include "lib/files.h"

#include <string.h>
#include <unistd.h>

typedef struct {
    const Batch *batch;
    Supervisor *supervisor;
    unsigned number;
    GPtrArray *attempts; // those that want this round; recording.targets has the same order
    char *folder, *temp, *cgroup, *silence_marker;
    Recording recording;
    Profile *profile;
    Counters *counters;
} Round;

static void round_clear(Round *round)
{
    recording_clear(&round->recording);
    profile_free(round->profile);
    counters_free(round->counters);
    if (round->cgroup)
        cgroup_remove(round->cgroup);
    if (round->temp)
        files_remove_tree(round->temp, NULL);
    g_ptr_array_unref(round->attempts);
    g_free(round->folder);
    g_free(round->temp);
    g_free(round->cgroup);
    g_free(round->silence_marker);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Round, round_clear)

// The first round's files lie in the case's folder, and a later one's in a folder inside it.
static char *folder_of_round(const Round *round, const Attempt *attempt)
{
    g_autofree char *later = round->number > 1 ? g_strdup_printf("round-%u", round->number) : NULL;
    return g_build_filename(round->batch->folders->out, attempt->folder, later, NULL);
}

static bool add_target(Round *round, const Attempt *attempt, GError **error)
{
    g_autofree char *folder = folder_of_round(round, attempt);
    Target *target = target_new(round->supervisor, attempt->task, attempt->settings,
                                judge_next_cpu_ms(attempt->judge), folder, round->temp, error);
    if (!target)
        return false;
    g_ptr_array_add(round->recording.targets, target);

    g_autofree char *path = g_build_filename(folder, "command", NULL);
    g_autofree char *command = attempt_repeat_command(attempt);
    g_autoptr(GString) line = g_string_append_c(g_string_new(command), '\n');
    if (!files_replace(path, line->str, line->len, error))
        return false;
    if (round->recording.mode != MODE_SYSTEM)
        return true;
    g_autofree char *link = g_build_filename(folder, "profiler", NULL);
    g_autofree char *shared = g_strconcat(round->number > 1 ? "../" : "", "../../",
                                          strrchr(round->folder, '/') + 1, NULL);
    return symlink(shared, link) == 0 || error_system(error, "cannot make %s", link);
}

static bool prepare_round(Round *round, GError **error)
{
    const Batch *batch = round->batch;
    const Attempt *first = round->attempts->pdata[0];
    Mode mode = first->task->mode;
    g_autofree char *name =
        g_strdup_printf("%s.%u.%u", mode_name(mode), batch->number, round->number);
    round->folder = mode == MODE_SYSTEM ? g_build_filename(batch->folders->out, "cases", name, NULL)
                                        : folder_of_round(round, first);
    round->temp = g_build_filename(batch->folders->temp, name, NULL);
    if (adapter_uses(batch->settings->adapter, mode, PLACEHOLDER_CGROUP))
        round->cgroup = g_build_filename(batch->folders->cgroup, name, NULL);
    const char *const folders[] = {round->folder, round->temp, round->cgroup, NULL};
    for (const char *const *folder = folders; *folder; folder++)
        if (g_mkdir_with_parents(*folder, 0777) != 0)
            return error_system(error, "cannot make %s", *folder);

    round->silence_marker = g_build_filename(batch->folders->temp, "launcher-is-silent", NULL);
    round->recording = (Recording){
        .supervisor = round->supervisor,
        .settings = batch->settings,
        .mode = mode,
        .folder = round->folder,
        .temp = round->temp,
        .cgroup = round->cgroup,
        .is_control = first->task->is_control,
        .silence_marker = round->silence_marker,
        .targets = g_ptr_array_new_with_free_func((GDestroyNotify)target_free),
    };
    for (guint i = 0; i < round->attempts->len; i++)
        if (!add_target(round, round->attempts->pdata[i], error))
            return false;
    return true;
}

static GStrv list_binaries(const Round *round)
{
    g_autoptr(GStrvBuilder) binaries = g_strv_builder_new();
    for (guint i = 0; i < round->attempts->len; i++)
        case_add_binaries(((const Attempt *)round->attempts->pdata[i])->task->entry, binaries);
    return g_strv_builder_end(binaries);
}

static void read_output(Round *round)
{
    Recording *recording = &round->recording;
    const Adapter *adapter = recording->settings->adapter;
    g_auto(GStrv) binaries = adapter->lacks & ABILITY_NAMES ? list_binaries(round) : NULL;
    g_autoptr(GError) error = NULL;
    round->profile =
        profiler_read_profile(recording->profiler, (const char *const *)binaries, &error);
    if (round->profile && !(adapter_lacks(adapter, recording->mode) & ABILITY_COUNTERS))
        round->counters = profiler_read_counters(recording->profiler, &error);
    if (error) {
        recording->profiler_fault = g_strconcat("ended, but ", error->message, NULL);
    } else if (round->profile && recording->settings->narrate) {
        g_autofree char *step =
            g_strdup_printf("its profile was read: format %s, %.0f samples in %u stacks",
                            round->profile->format ? round->profile->format : "none",
                            round->profile->samples, round->profile->stacks->len);
        recording->settings->narrate(step);
    }
}

static void judge_round(const Round *round, Attempt *attempt, const Target *target)
{
    const Recording *recording = &round->recording;
    g_auto(Blame) blame = blame_assign(recording, target);
    Evidence evidence = {
        .truth = blame.truth,
        .profile = round->profile,
        .counters = round->counters,
        .workload_fault = blame.workload_fault,
        .profiler_fault = blame.profiler_fault,
        .profiler_watched = true,
    };
    g_autoptr(GError) error = NULL;
    if (blame.broken)
        judge_abandon(attempt->judge, RESULT_BROKEN, blame.broken);
    else if (!judge_add_round(attempt->judge, &evidence, &error))
        judge_abandon(attempt->judge, RESULT_BROKEN, error->message);

    bool went_wrong = blame.broken || blame.workload_fault || blame.profiler_fault ||
                      (round->profile && round->profile->samples == 0);
    if (recording->profiler && (went_wrong || attempt->task->is_control)) {
        g_free(attempt->log);
        attempt->log = profiler_log(recording->profiler);
    }
    if (recording->notes->len > 0) {
        g_free(attempt->notes);
        attempt->notes = g_strchomp(g_strdup(recording->notes->str));
    }
}

static void run_round(Round *round)
{
    g_autoptr(GError) error = NULL;
    if (!prepare_round(round, &error)) {
        for (guint i = 0; i < round->attempts->len; i++)
            judge_abandon(((Attempt *)round->attempts->pdata[i])->judge, RESULT_BROKEN,
                          error->message);
        return;
    }
    int64_t started_us = g_get_monotonic_time();
    recording_run(&round->recording);
    int64_t running_us = g_get_monotonic_time() - started_us;
    if (supervisor_interruption(round->supervisor))
        return;
    if (round->recording.completed)
        read_output(round);
    for (guint i = 0; i < round->attempts->len; i++) {
        Attempt *attempt = round->attempts->pdata[i];
        attempt->running_us += running_us;
        judge_round(round, attempt, round->recording.targets->pdata[i]);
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
        g_auto(Round) round = {batch, supervisor, number, .attempts = g_ptr_array_new()};
        for (guint i = 0; i < attempts->len; i++) {
            Attempt *attempt = attempts->pdata[i];
            if (judge_next_cpu_ms(attempt->judge) > 0) {
                g_ptr_array_add(round.attempts, attempt);
            } else if (!attempt->delivered) {
                g_autoptr(CaseResult) result = attempt_result(attempt);
                deliver(i, result, data);
                attempt->delivered = true;
            }
        }
        if (round.attempts->len == 0)
            return;
        run_round(&round);
    }
}
