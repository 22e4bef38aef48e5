#include "harness/cli/rerun.h"

#include "harness/model/exit_code.h"
#include "harness/model/listing.h"
#include "harness/model/results_json.h"
#include "lib/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void rerun_free(Rerun *rerun)
{
    if (!rerun)
        return;
    run_result_free(rerun->earlier);
    g_ptr_array_unref(rerun->open);
    g_array_unref(rerun->tasks);
    g_ptr_array_unref(rerun->cases);
    g_free(rerun);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rerun, rerun_free)

static bool check_out_is_elsewhere(const RunOptions *options, GError **error)
{
    g_autofree char *folder = g_file_test(options->rerun, G_FILE_TEST_IS_DIR)
                                  ? g_strdup(options->rerun)
                                  : g_path_get_dirname(options->rerun);
    g_autofree char *out = options->out ? g_canonicalize_filename(options->out, NULL) : NULL;
    g_autofree char *real_out = out ? realpath(out, NULL) : NULL;
    g_autofree char *real_folder = realpath(folder, NULL);
    return !real_out || g_strcmp0(real_out, real_folder) != 0 ||
           error_input(error,
                       "--out %s would replace the run that --rerun reads with a part of it; "
                       "give --out another folder",
                       options->out);
}

// A check of the whole run can only be judged again on all the cases that it counted.
static bool counts_for_failed_pool(const CaseResult *result, const RunResult *run, bool strict)
{
    for (guint i = 0; i < result->checks->len; i++) {
        const CheckResult *check = result->checks->pdata[i];
        const CheckResult *pooled =
            check->pool ? check_results_find(run->checks, check->pool) : NULL;
        if (pooled && exit_code_is_failed_by(pooled, strict))
            return true;
    }
    return false;
}

static bool add_task(Rerun *rerun, CaseResult *result, const Case *entry, const Adapter *adapter,
                     GError **error)
{
    // A case's seed is the run's, plus one for each repetition before it.
    uint64_t before = result->seed - rerun->earlier->seed;
    if (before >= MAX_REPEAT)
        return error_input(error, "the seed of %s does not follow from the run's", result->id);
    RunSettings settings = {.adapter = adapter};
    if (result->mode && !(settings.mode = bit_of_name(mode_names, result->mode)))
        return error_input(error, "%s ran in the unknown mode '%s'", result->id, result->mode);
    if (settings.mode & ~adapter_modes(adapter))
        return error_input(error, "%s ran in %s mode under %s, and %s has no such mode", result->id,
                           result->mode, rerun->earlier->profiler_name, adapter->name);
    Task task = {entry, settings_choose_mode(&settings, entry), .repetition = before + 1};
    g_array_append_val(rerun->tasks, task);
    g_ptr_array_add(rerun->open, result);
    if (!g_ptr_array_find(rerun->cases, entry, NULL))
        g_ptr_array_add(rerun->cases, (gpointer)entry);
    return true;
}

static bool add_tasks(Rerun *rerun, const RunOptions *options, const Suite *suite,
                      const Adapter *adapter, GError **error)
{
    g_autoptr(GPtrArray) selected = suite_select(suite, options->selectors, true, error);
    if (!selected)
        return false;
    for (guint i = 0; i < rerun->earlier->cases->len; i++) {
        CaseResult *result = rerun->earlier->cases->pdata[i];
        if (!exit_code_is_spoilt_by(result, options->strict) &&
            !counts_for_failed_pool(result, rerun->earlier, options->strict))
            continue;
        const Case *entry = suite_find(suite, result->id, NULL);
        if (rerun->is_narrowed && !g_ptr_array_find(selected, entry, NULL))
            continue;
        if (!entry)
            return error_input(error,
                               "there is no case %s here; give that run's --suite and --profiler, "
                               "or select the other cases",
                               result->id);
        if (!add_task(rerun, result, entry, adapter, error))
            return false;
    }
    return true;
}

static bool had_baseline(const Rerun *rerun)
{
    for (guint i = 0; i < rerun->open->len; i++) {
        const GPtrArray *checks = ((const CaseResult *)rerun->open->pdata[i])->checks;
        for (guint j = 0; j < checks->len; j++)
            if (((const CheckResult *)checks->pdata[j])->listing.results)
                return true;
    }
    return false;
}

static void tell_differences(const Rerun *rerun, const RunOptions *options, const Adapter *adapter)
{
    g_autofree char *theirs = text_printable(rerun->earlier->profiler_name);
    g_autofree char *ours = text_printable(adapter->name);
    if (rerun->open->len > 0 && !g_str_equal(theirs, ours))
        fprintf(stderr, "That run judged %s, and this one judges %s. --profiler chooses it.\n",
                theirs, ours);
    if (!options->baseline && had_baseline(rerun))
        fputs("That run had a baseline, and this one has no --baseline.\n", stderr);
}

Rerun *rerun_plan(RunOptions *options, const Suite *suite, const Adapter *adapter, GError **error)
{
    g_autoptr(Rerun) rerun = g_new(Rerun, 1);
    *rerun = (Rerun){results_json_load(options->rerun, error), g_ptr_array_new(),
                     g_array_new(FALSE, FALSE, sizeof(Task)), g_ptr_array_new(),
                     *options->selectors != NULL};
    if (!rerun->earlier || !check_out_is_elsewhere(options, error))
        return NULL;
    options->seed = rerun->earlier->seed;
    options->strict |= rerun->earlier->strict;
    if (!add_tasks(rerun, options, suite, adapter, error)) {
        g_prefix_error(error, "--rerun %s: ", options->rerun);
        return NULL;
    }
    unsigned modes = 0;
    for (guint i = 0; i < rerun->tasks->len; i++) {
        const Task *task = &g_array_index(rerun->tasks, Task, i);
        options->repeat = MAX(options->repeat, task->repetition);
        modes |= task->mode;
    }
    // So that the control runs in no other mode.
    options->mode = modes & (modes - 1) ? 0 : modes;
    tell_differences(rerun, options, adapter);
    return g_steal_pointer(&rerun);
}

bool rerun_asks_for_builds(const Rerun *rerun)
{
    for (guint i = 0; i < rerun->open->len; i++) {
        const CaseResult *result = rerun->open->pdata[i];
        if (strchr(result->id, ':') && exit_code_is_spoilt_by(result, true))
            return true;
    }
    return false;
}

static bool is_unjudged(Result result)
{
    return RESULT_BIT(result) & RESULTS_UNJUDGED;
}

static const char *find_unjudged(const GPtrArray *before, const GPtrArray *now, bool strict)
{
    for (guint i = 0; i < before->len; i++) {
        const CheckResult *check = before->pdata[i], *again = check_results_find(now, check->name);
        if (again && is_unjudged(again->result) &&
            (exit_code_is_failed_by(check, strict) || exit_code_is_in_doubt_by(check, strict)))
            return check->name;
    }
    return NULL;
}

static char *find_gap_in_case(const CaseResult *before, const RunResult *run)
{
    for (guint i = 0; i < run->cases->len; i++) {
        const CaseResult *now = run->cases->pdata[i];
        if (!g_str_equal(now->id, before->id) || now->seed != before->seed)
            continue;
        if (is_unjudged(now->result))
            return g_strdup_printf("%s was not judged this time", now->id);
        const char *check = find_unjudged(before->checks, now->checks, run->strict);
        if (check)
            return g_strdup_printf("%s of %s was not judged this time", check, now->id);
    }
    return NULL;
}

static char *find_gap_in_whole(const Rerun *rerun, const RunResult *run)
{
    const RunResult *earlier = rerun->earlier;
    const char *pooled = find_unjudged(earlier->checks, run->checks, run->strict);
    if (pooled)
        return g_strdup_printf("%s of the whole run was not judged this time", pooled);
    if (earlier->interrupted)
        return g_strdup("that run stopped before its end, so it lacks cases");
    for (guint i = 0; i < rerun->tasks->len; i++) {
        const Case *entry = g_array_index(rerun->tasks, Task, i).entry;
        if (entry == entry->control &&
            ((const CaseResult *)rerun->open->pdata[i])->result == RESULT_BROKEN)
            return g_strdup_printf("%s was broken in that run, so it lacks cases", entry->id);
    }
    return earlier->problems->len == 0
               ? NULL
               : g_strdup_printf("no case can settle this problem of that run: %s",
                                 (const char *)earlier->problems->pdata[0]);
}

char *rerun_find_gap(const Rerun *rerun, const RunResult *run)
{
    for (guint i = 0; i < rerun->open->len; i++) {
        char *gap = find_gap_in_case(rerun->open->pdata[i], run);
        if (gap)
            return gap;
    }
    return rerun->is_narrowed ? NULL : find_gap_in_whole(rerun, run);
}
