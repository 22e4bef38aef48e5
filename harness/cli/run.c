// flametest run: from the options to the exit code.
#include "harness/cli/commands.h"
#include "harness/cli/run_options.h"
#include "harness/judge/judge.h"
#include "harness/report/report.h"
#include "harness/run/builder.h"
#include "harness/run/dry_run.h"
#include "harness/run/out_folder.h"
#include "harness/run/probe.h"
#include "harness/run/runner.h"
#include "harness/suite/baseline.h"
#include "lib/text.h"

#include <string.h>

// What `git bisect run` makes of them: skip this commit, and give up.
enum {
    EXIT_BISECT_SKIP = 125,
    EXIT_BISECT_ABORT = 128,
};

typedef struct {
    RunOptions options;
    Suite *suite;
    const Case *control;
    GPtrArray *cases; // of Case, borrowed
    Adapter *adapter;
    Baseline *baseline;
    Supervisor *supervisor;
    OutFolder *out;
    RunResult *run;
} Invocation;

static void invocation_clear(Invocation *self)
{
    supervisor_free(self->supervisor);
    run_result_free(self->run);
    out_folder_free(self->out);
    baseline_free(self->baseline);
    adapter_free(self->adapter);
    g_clear_pointer(&self->cases, g_ptr_array_unref);
    suite_free(self->suite);
    run_options_clear(&self->options);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Invocation, invocation_clear)

static bool select_cases(Invocation *self, GError **error)
{
    const RunOptions *options = &self->options;
    if (!(self->suite = suite_load((const char *const *)options->suites, error)) ||
        !(self->control = suite_find(self->suite, CONTROL_CASE, error)) ||
        !(self->cases =
              suite_select(self->suite, options->selectors, options->all_builds, error)) ||
        (options->check && !judge_has_automatic_check(options->check) &&
         !suite_keep_with_check(self->cases, options->check, error)))
        return false;
    suite_keep_shard(self->cases, options->shard, options->shards);
    return true;
}

static bool load_baseline(Invocation *self, const char *name_or_path, GError **error)
{
    g_autofree char *bundled = adapter_bundled_path(name_or_path, ".baseline");
    g_autofree char *adapter = adapter_bundled_path(name_or_path, ".yaml");
    bool is_name = !strchr(name_or_path, '/') && !g_file_test(name_or_path, G_FILE_TEST_EXISTS);
    bool is_bundled = is_name && g_file_test(bundled, G_FILE_TEST_EXISTS);
    if (is_name && !is_bundled && !self->options.update_baseline &&
        g_file_test(adapter, G_FILE_TEST_EXISTS))
        return error_input(error,
                           "%s has no known failures, and so no baseline: leave --baseline out",
                           name_or_path);
    self->baseline =
        baseline_load(is_bundled ? bundled : name_or_path, self->options.update_baseline, error);
    return self->baseline != NULL;
}

static bool prepare(Invocation *self, int argc, char **argv, GError **error)
{
    RunOptions *options = &self->options;
    return run_options_parse(options, argc, argv, error) && select_cases(self, error) &&
           (self->adapter = run_options_adapter(options, error)) &&
           (!options->baseline || load_baseline(self, options->baseline, error)) &&
           (self->supervisor = supervisor_new(error));
}

// Swaps the adapter for its fallback, with that one's bundled baseline unless the user gave one.
static bool fall_back(Invocation *self, const GError *cause)
{
    // The baseline is that of the profiler which was asked for, and must not get another's
    // failures.
    if (self->options.update_baseline)
        return false;
    g_autofree char *name = g_strdup(self->adapter->fallback);
    RunOptions other = self->options;
    other.profiler = name;
    g_autoptr(Adapter) fallback = name ? run_options_adapter(&other, NULL) : NULL;
    if (!fallback || !probe_can_run(self->supervisor, fallback, NULL))
        return false;
    g_autofree char *notice = g_strdup_printf("%s cannot run here: %s\nUsing %s instead.\n",
                                              self->adapter->name, cause->message, fallback->name);
    g_autofree char *printable = text_printable_lines(notice);
    fputs(printable, stderr);

    g_autofree char *bundled = adapter_bundled_path(name, ".baseline");
    if (!self->baseline)
        self->baseline = baseline_load(bundled, true, NULL);
    adapter_free(self->adapter);
    self->adapter = g_steal_pointer(&fallback);
    g_free(self->options.profiler);
    self->options.profiler = g_steal_pointer(&name);
    return true;
}

static RunSettings make_settings(const Invocation *self, const char *repeat_options)
{
    const RunOptions *options = &self->options;
    return (RunSettings){
        .adapter = self->adapter,
        .mode = options->mode,
        .jobs = options->jobs,
        .repeat = options->repeat,
        .seed = options->seed,
        .only_check = options->check,
        .timeout_factor = options->timeout_factor,
        .out = self->out ? self->out->path : options->out,
        .repeat_options = repeat_options,
    };
}

static bool print_commands(const Invocation *self, GError **error)
{
    RunSettings settings = make_settings(self, "");
    for (guint i = 0; i < self->cases->len; i++) {
        const Case *entry = self->cases->pdata[i];
        if (!builder_ensure(self->supervisor, entry, settings.timeout_factor, error))
            return false;
        dry_run_print(stdout, &(Task){entry, settings_choose_mode(&settings, entry), 1, false},
                      &settings);
    }
    return true;
}

static void on_finished(CaseResult *result, void *data)
{
    const Invocation *self = data;
    if (self->baseline)
        baseline_apply(self->baseline, result);
    report_print_case(stdout, result, self->options.verbose);
    fflush(stdout);
}

static void on_progress(unsigned done, unsigned total, const char *running, void *data)
{
    (void)data;
    report_print_progress(stdout, done, total, running);
}

static bool run_suite(Invocation *self, GError **error)
{
    if (self->options.out && !(self->out = out_folder_claim(self->options.out, error)))
        return false;
    g_autoptr(GError) cause = NULL;
    bool is_probed =
        self->adapter->fallback &&
        (probe_can_run(self->supervisor, self->adapter, &cause) || fall_back(self, cause));

    g_autofree char *repeat_options = run_options_to_repeat(&self->options);
    RunSettings settings = make_settings(self, repeat_options);
    settings.is_probed = is_probed;
    self->run = runner_run(self->supervisor, &settings, self->control, self->cases,
                           &(RunListener){on_finished, on_progress, self}, error);
    if (!self->run)
        return false;
    report_clear_progress(stdout);
    self->run->shard = self->options.shard;
    self->run->shards = self->options.shards;
    self->run->strict = self->options.strict;
    return true;
}

static bool check_exists(const char *case_id, const char *check, void *suite)
{
    const Case *entry = suite_find(suite, case_id, NULL);
    return entry &&
           (expectation_has_check(entry->expectation, check) || judge_has_automatic_check(check));
}

static bool settle_baseline(Invocation *self, GError **error)
{
    if (!self->baseline)
        return true;
    if (self->options.update_baseline && !self->run->interrupted) {
        g_autofree char *change =
            baseline_update(self->baseline, self->run->cases, check_exists, self->suite, error);
        if (!change)
            return false;
        g_autofree char *printable = text_printable(change);
        puts(printable);
        for (guint i = 0; i < self->run->cases->len; i++)
            baseline_apply(self->baseline, self->run->cases->pdata[i]);
    }
    baseline_find_stale(self->baseline, check_exists, self->suite, self->run->problems);
    return true;
}

// The results are written even if the baseline cannot be.
static bool conclude(Invocation *self, GError **error)
{
    bool settled = settle_baseline(self, error);
    report_print_summary(stdout, self->run);
    return (!self->out || report_write_run(self->run, self->out->path, settled ? error : NULL)) &&
           settled;
}

static int exit_code(const Invocation *self)
{
    if (self->run->interrupted)
        return EXIT_SIGNAL_BASE + supervisor_interruption(self->supervisor);
    int code = exit_code_of_cases(self->run->cases, self->options.strict);
    if (code == EXIT_NO_VERDICT && self->options.bisect)
        return EXIT_BISECT_SKIP;
    return self->run->problems->len > 0 ? EXIT_FAILED : code;
}

int command_run(int argc, char **argv)
{
    g_auto(Invocation) self = {0};
    g_autoptr(GError) error = NULL;
    bool bisect = g_strv_contains((const char *const *)argv, "--bisect");
    if (prepare(&self, argc, argv, &error)) {
        if (self.options.dry_run && print_commands(&self, &error))
            return EXIT_PASSED;
        if (!error && run_suite(&self, &error) && conclude(&self, &error))
            return exit_code(&self);
    }
    int code = command_fail(error);
    return bisect ? EXIT_BISECT_ABORT : code;
}
