#include "harness/run/attempt.h"

#include "harness/code/names.h"
#include "harness/code/read.h"
#include "harness/run/plan/sharing.h"
#include "harness/run/workload/builder.h"
#include "harness/suite/installation.h"
#include "lib/text.h"

#include <string.h>

static char *folder_of(const Task *task)
{
    GString *folder = g_string_new("cases/");
    g_string_append(folder, task->entry->id);
    // A colon would split the path in LD_PRELOAD, and in many profilers' options.
    g_strdelimit(folder->str, ":", '.');
    if (task->repetition > 1)
        g_string_append_printf(folder, ".%u", task->repetition);
    // The control runs once in each mode that the run uses.
    if (task->repetition == 0)
        g_string_append_printf(folder, ".%s", mode_name(task->mode));
    return g_string_free(folder, FALSE);
}

static void rule_out_by_mode(Attempt *attempt)
{
    const RunSettings *settings = attempt->settings;
    g_autofree char *needed = names_of_bits(mode_names, attempt->task->entry->expectation->modes);
    g_autofree char *offered = names_of_bits(
        mode_names, settings->mode ? settings->mode : adapter_modes(settings->adapter));
    g_autofree char *reason =
        g_strdup_printf("its modes are %s; this run has only %s", needed, offered);
    judge_abandon(attempt->judge, RESULT_UNSUPPORTED, reason);
}

static Judge *make_judge(const Task *task, const RunSettings *settings)
{
    const Adapter *adapter = settings->adapter;
    JudgeSettings judging = {
        .sampling = task_sampling(task, settings),
        .lacks = task->mode ? adapter_lacks(adapter, task->mode) : adapter->lacks,
        .needs = task->entry->needs,
        .lacks_runtime = !adapter_claims(adapter, task->entry->expectation),
        .only_check = task->is_control || task->is_only_for_its_build ? NULL : settings->only_check,
        .can_run_again = task->is_control || settings->most_rounds == 0,
        .most_rounds = task->is_control ? 0 : settings->most_rounds,
        .only_aspect = settings->only_check,
        .timeout_factor = settings->timeout_factor,
        .budgets = adapter->budgets,
        .shared_profile = sharing_mixes_profile(task, settings),
        .counts_harness = sharing_counts_harness(task, settings),
    };
    if (task->calibration) {
        judging.gives_lines = task->calibration->gives_lines;
        judging.owed = (const char *const *)task->calibration->gifts;
        if (!settings->repeats_faults)
            judging.known_faults = (const char *const *)task->calibration->faults;
    }
    return judge_new(task->entry->id, task->entry->expectation, &judging);
}

void attempt_renew_judge(Attempt *attempt)
{
    judge_free(attempt->judge);
    attempt->judge = make_judge(attempt->task, attempt->settings);
}

Attempt *attempt_new(const Task *task, const RunSettings *settings)
{
    Attempt *attempt = g_new(Attempt, 1);
    *attempt = (Attempt){
        .task = task,
        .settings = settings,
        .judge = make_judge(task, settings),
        .folder = folder_of(task),
        .started_us = g_get_monotonic_time(),
    };
    if (!task->mode && adapter_claims(settings->adapter, task->entry->expectation))
        rule_out_by_mode(attempt);
    return attempt;
}

void attempt_free(Attempt *attempt)
{
    if (!attempt)
        return;
    judge_free(attempt->judge);
    code_free(attempt->code);
    g_free(attempt->folder);
    g_free(attempt->runtime_version);
    g_free(attempt->notes);
    g_free(attempt->log);
    g_free(attempt);
}

void attempt_count_round(Attempt *attempt, int64_t running_us)
{
    attempt->has_company =
        sharing_needs(attempt->task, attempt->settings, attempt->rounds).are_put_off;
    attempt->rounds++;
    attempt->running_us += running_us;
}

// A workload that skips may be a stand-in, which has none of the case's functions.
static bool read_code(Attempt *attempt, const Evidence *evidence, GError **error)
{
    if (attempt->code || !evidence->truth || evidence->truth->status != TRUTH_OK)
        return true;
    const Case *entry = attempt->task->entry;
    g_auto(GStrv) binaries = workload_binaries(entry->program);
    const char *const *paths = (const char *const *)binaries;
    attempt->code = code_read_for(entry->expectation, paths, error);
    return attempt->code &&
           names_confirm(entry->expectation, attempt->code, paths, evidence->profile, error);
}

void attempt_add_round(Attempt *attempt, const Recording *recording, unsigned index)
{
    Evidence evidence = recording_evidence(recording, index);
    if (evidence.truth && !attempt->runtime_version)
        attempt->runtime_version = g_strdup(evidence.truth->runtime_version);
    evidence.has_company = attempt->has_company;
    if (evidence.has_company)
        evidence.counters = NULL;
    g_autoptr(GError) error = NULL;
    bool has_code = read_code(attempt, &evidence, &error);
    evidence.code = attempt->code;
    if (!has_code || !judge_add_round(attempt->judge, &evidence, &error)) {
        judge_abandon(attempt->judge, RESULT_BROKEN, error->message);
        attempt->misspelt = attempt->code != NULL;
    }

    bool went_wrong =
        judge_saw_mishap(attempt->judge) || (evidence.profile && evidence.profile->samples == 0);
    if (went_wrong || attempt->task->is_control) {
        g_free(attempt->log);
        attempt->log = profiler_log(recording->profiler);
    }
    if (recording->notes->len > 0) {
        g_free(attempt->notes);
        attempt->notes = g_strchomp(g_strdup(recording->notes->str));
    }
}

// Without them, the repeat would judge another interpreter or compiler.
static void append_tool_choice(GString *command, const Case *entry)
{
    const Language *language = entry->prebuilt ? NULL : language_of(entry->source);
    const char *variables[] = {language ? language->tool_variable : NULL,
                               language && !language->is_built_as_c ? RUNTIMES_VARIABLE : NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        if (!variables[i] || !g_getenv(variables[i]))
            continue;
        g_autofree char *setting = g_strconcat(variables[i], "=", g_getenv(variables[i]), NULL);
        g_autofree char *words = text_shell_command((const char *[]){"env", setting, NULL});
        g_string_append_printf(command, "%s ", words + (command->len ? strlen("env ") : 0));
    }
}

char *attempt_repeat_command(const Attempt *attempt)
{
    const Task *task = attempt->task;
    const RunSettings *settings = attempt->settings;
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *on_path = g_find_program_in_path("flametest");
    g_autofree char *invocation = text_shell_command((const char *[]){
        program && g_strcmp0(program, on_path) != 0 ? program : "flametest", NULL});

    GString *command = g_string_new(NULL);
    append_tool_choice(command, task->entry);
    g_string_append_printf(command, "%s run %s%s", invocation, task->entry->id,
                           settings->repeat_options);
    Sampling sampling = task_sampling(task, settings);
    if (settings->has_sought_rate)
        g_string_append_printf(command, " --hz %.0f", sampling_hz(&sampling));
    if (task->mode && task->mode != adapter_modes(settings->adapter))
        g_string_append_printf(command, " --mode %s", mode_name(task->mode));
    g_string_append_printf(command, " --seed %" G_GUINT64_FORMAT, task_seed(task, settings));
    return g_string_free(command, FALSE);
}

CaseResult *attempt_result(const Attempt *attempt)
{
    const Task *task = attempt->task;
    CaseResult *result = judge_result(attempt->judge);
    result->repetition = MAX(task->repetition, 1);
    result->seed = task_seed(task, attempt->settings);
    result->seconds = (double)(g_get_monotonic_time() - attempt->started_us) / G_USEC_PER_SEC;
    result->running_seconds = (double)attempt->running_us / G_USEC_PER_SEC;
    // The rest of that time, it waited for the cases that share its profiler.
    if (task->mode == MODE_SYSTEM)
        result->seconds = result->running_seconds;
    result->is_control = task->entry == task->entry->control;
    result->misspelt = attempt->misspelt;
    result->runtime = g_strdup(task_runtime(task)->name);
    result->runtime_version = g_strdup(attempt->runtime_version);
    // A workload that did not get to its end has left no truth.
    if (!result->runtime_version && attempt->rounds > 0)
        result->runtime_version = builder_tool_version(task->entry);
    result->command = attempt_repeat_command(attempt);
    result->mode = task->mode ? g_strdup(mode_name(task->mode)) : NULL;
    if (attempt->rounds > 0)
        result->folder = g_strdup(attempt->folder);
    if (result->result != RESULT_PASS)
        result->log = g_strdup(attempt->log);
    if (attempt->notes) {
        g_autofree char *judges = result->message;
        result->message =
            judges ? g_strconcat(judges, "\n", attempt->notes, NULL) : g_strdup(attempt->notes);
    }
    return result;
}

CaseResult *attempt_unrun_result(const Task *task, const RunSettings *settings, Result result,
                                 const char *reason)
{
    g_autoptr(Attempt) attempt = attempt_new(task, settings);
    if (result == RESULT_BROKEN || judge_next_cpu_ms(attempt->judge) > 0)
        judge_abandon(attempt->judge, result, reason);
    return attempt_result(attempt);
}
