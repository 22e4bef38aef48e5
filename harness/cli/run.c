// flametest run: from the options to the exit code.
#include "harness/cli/choice.h"
#include "harness/cli/commands.h"
#include "harness/cli/known.h"
#include "harness/cli/rerun.h"
#include "harness/cli/run_options.h"
#include "harness/judge/aspects.h"
#include "harness/judge/judge.h"
#include "harness/judge/whole_run.h"
#include "harness/report/report.h"
#include "harness/run/dry_run.h"
#include "harness/run/fastest_rate.h"
#include "harness/run/files/out_folder.h"
#include "harness/run/process/confinement.h"
#include "harness/run/races.h"
#include "harness/run/runner.h"
#include "harness/run/workload/builder.h"
#include "harness/suite/budgets.h"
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
    GPtrArray *cases;     // of Case, borrowed
    GPtrArray *unclaimed; // of Case, borrowed: left out for their runtime
    Adapter *adapter;
    bool is_probed;
    Baseline *baseline;       // NULL without a baseline
    GPtrArray *further_cases; // of CaseResult: run again for --update-baseline
    Supervisor *supervisor;
    OutFolder *out;
    RunResult *run;
    Rerun *rerun; // NULL without --rerun
    ProgressMeter meter;
} Invocation;

static void invocation_clear(Invocation *self)
{
    supervisor_free(self->supervisor);
    run_result_free(self->run);
    rerun_free(self->rerun);
    out_folder_free(self->out);
    baseline_free(self->baseline);
    g_clear_pointer(&self->further_cases, g_ptr_array_unref);
    adapter_free(self->adapter);
    g_clear_pointer(&self->cases, g_ptr_array_unref);
    g_clear_pointer(&self->unclaimed, g_ptr_array_unref);
    suite_free(self->suite);
    run_options_clear(&self->options);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Invocation, invocation_clear)

static bool can_be_judged(const Case *entry, const void *data)
{
    const Invocation *self = data;
    RunSettings settings = {.adapter = self->adapter, .mode = self->options.mode};
    Mode mode = settings_choose_mode(&settings, entry);
    return mode &&
           !((entry->expectation->needs | entry->needs) & adapter_lacks(self->adapter, mode));
}

static bool check_budgets(const Invocation *self, GError **error)
{
    unsigned cost_cases = 0;
    for (guint i = 0; i < self->suite->expectations->len; i++) {
        const Expectation *expectation = self->suite->expectations->pdata[i];
        cost_cases |= (unsigned)adapter_claims(self->adapter, expectation) << expectation->cost;
    }
    // An adapter that --runtimes narrows for one run keeps its budgets for the others.
    if (self->options.runtimes ||
        budgets_can_be_measured(self->adapter->budgets, cost_cases, error))
        return true;
    g_prefix_error(error, "%s: ", self->options.profiler);
    return false;
}

static bool select_cases(Invocation *self, GError **error)
{
    const RunOptions *options = &self->options;
    if (!(self->suite = suite_load((const char *const *)options->suites, error)) ||
        !check_budgets(self, error))
        return false;
    if (self->adapter->hz.by_default)
        suite_add_default_rate_cases(self->suite);
    self->unclaimed = g_ptr_array_new();
    if (!(self->control = suite_control(self->suite, self->adapter->runtimes, error)))
        return false;
    if (options->rerun) {
        self->rerun = rerun_plan(&self->options, self->suite, self->adapter, error);
        self->cases = self->rerun ? g_ptr_array_ref(self->rerun->cases) : NULL;
        return self->rerun != NULL;
    }
    if (!(self->cases = suite_select_claimed(self->suite, options->selectors, options->all_builds,
                                             self->adapter->runtimes, self->unclaimed, error)) ||
        (options->check && !judge_has_automatic_check(options->check) &&
         !suite_keep_with_check(self->cases, options->check, error)))
        return false;
    unsigned judged =
        suite_keep_shard(self->cases, options->shard, options->shards, can_be_judged, self);
    if (options->shards > 1 && options->shard > judged)
        fprintf(stderr,
                "Shard %u/%u has nothing to judge: the profiler supports only %u of the selected "
                "cases. Use fewer shards.\n",
                options->shard, options->shards, judged);
    return true;
}

static bool open_baseline(Invocation *self, GError **error)
{
    const RunOptions *options = &self->options;
    self->baseline = known_open(options->baseline, options->update_baseline, self->suite, error);
    bool asks_for_builds =
        options->all_builds || (self->rerun && rerun_asks_for_builds(self->rerun));
    for (const char *const *selector = options->selectors; *selector; selector++)
        asks_for_builds |= strchr(*selector, ':') != NULL;
    if (self->baseline && !asks_for_builds)
        baseline_expect_default_builds(self->baseline);
    return self->baseline != NULL;
}

static bool prepare(Invocation *self, int argc, char **argv, GError **error)
{
    RunOptions *options = &self->options;
    if (!run_options_parse(options, argc, argv, error) ||
        !(self->adapter = run_options_adapter(options, error)) ||
        !(options->dry_run || confinement_enter(self->adapter, error)) ||
        !(self->supervisor = supervisor_new(error)))
        return false;
    self->is_probed = choice_make(self->supervisor, options, &self->adapter);
    return select_cases(self, error) && (!options->baseline || open_baseline(self, error));
}

// A fault of the control that a baseline holds must not hide a worse one in the other cases. None
// can be worse than one of all samples.
static bool repeats_faults(const Invocation *self)
{
    static const CheckResult total = {.is_share = true, .observed = 1e6, .base = 1e6};
    bool has_total_fault = false;
    for (const Runtime *runtime = runtime_list(); self->baseline && runtime->name; runtime++) {
        for (const Aspect *const *aspect = aspects; *aspect; aspect++) {
            if (!baseline_lists(self->baseline, runtime->control, (*aspect)->name))
                continue;
            if (!baseline_allows(self->baseline, BASELINE_ANY_CASE, (*aspect)->name, &total))
                return true;
            has_total_fault = true;
        }
    }
    return self->options.update_baseline && !has_total_fault;
}

static RunSettings make_settings(const Invocation *self, const char *repeat_options)
{
    const RunOptions *options = &self->options;
    return (RunSettings){
        .adapter = self->adapter,
        .sampling = adapter_sampling(self->adapter, options->hz),
        .is_probed = self->is_probed,
        .repeats_faults = repeats_faults(self),
        .mode = options->mode,
        .jobs = options->jobs,
        .repeat = options->repeat,
        .seed = options->seed,
        .only_tasks = self->rerun ? self->rerun->tasks : NULL,
        .fails_fast = options->fail_fast,
        .strict = options->strict,
        .only_check = options->check,
        .timeout_factor = options->timeout_factor,
        .out = self->out ? self->out->path : options->out,
        .repeat_options = repeat_options,
    };
}

static bool print_commands(const Invocation *self, GError **error)
{
    const GArray *tasks = self->rerun ? self->rerun->tasks : NULL;
    for (guint i = 0; i < (tasks ? tasks->len : self->cases->len); i++) {
        RunSettings settings = make_settings(self, "");
        Task task =
            tasks ? g_array_index(tasks, Task, i)
                  : (Task){self->cases->pdata[i],
                           settings_choose_mode(&settings, self->cases->pdata[i]), .repetition = 1};
        const Case *entry = task.entry;
        if (adapter_claims(self->adapter, entry->expectation) &&
            !builder_ensure(self->supervisor, entry, settings.timeout_factor, error))
            return false;
        dry_run_print(stdout, &task, &settings);
    }
    return true;
}

static void on_finished(CaseResult *result, void *data)
{
    const Invocation *self = data;
    if (self->baseline)
        baseline_mark_case(self->baseline, result);
    report_print_case(stdout, result, self->options.verbose);
    fflush(stdout);
}

static void on_progress(unsigned done, unsigned total, const char *running, void *data)
{
    report_print_progress(stdout, &((Invocation *)data)->meter, done, total, running);
}

static void on_finished_again(CaseResult *result, void *data)
{
    baseline_mark_case(((const Invocation *)data)->baseline, result);
}

static bool look_for_races(Invocation *self, const RunSettings *settings, GError **error)
{
    puts("\nRunning again the cases whose result may be a matter of chance.");
    fflush(stdout);
    self->further_cases =
        races_look_for(self->supervisor, settings, self->control, self->cases, self->run,
                       &(RunListener){on_finished_again, on_progress, self}, error);
    report_clear_progress(stdout);
    self->run->interrupted = supervisor_interruption(self->supervisor) != 0;
    return self->further_cases != NULL;
}

// A baseline of a set-up that does not work would describe no profiler.
static const char *why_it_teaches_nothing(const Invocation *self)
{
    const RunResult *run = self->run;
    bool judged = false;
    for (guint i = 0; i < run->cases->len; i++) {
        const CaseResult *result = run->cases->pdata[i];
        const Case *entry = suite_find(self->suite, result->id, NULL);
        if (result->result == RESULT_BROKEN && entry == entry->control)
            return "a control is broken";
        judged |= result->samples > 0;
    }
    return run->interrupted ? "the run was interrupted" : judged ? NULL : "nothing was judged";
}

static bool run_suite(Invocation *self, GError **error)
{
    if (self->options.out && !(self->out = out_folder_claim(self->options.out, error)))
        return false;
    g_autofree char *repeat_options = run_options_to_repeat(&self->options);
    RunSettings settings = make_settings(self, repeat_options);
    if (!self->options.hz)
        fastest_rate_choose(self->supervisor, &settings, self->control);
    self->run = runner_run(self->supervisor, &settings, self->control, self->cases,
                           &(RunListener){on_finished, on_progress, self}, error);
    if (!self->run)
        return false;
    report_clear_progress(stdout);
    self->run->shard = self->options.shard;
    self->run->shards = self->options.shards;
    self->run->strict = self->options.strict;
    for (guint i = 0; i < self->unclaimed->len; i++)
        g_ptr_array_add(self->run->unclaimed, g_strdup(((Case *)self->unclaimed->pdata[i])->id));
    return !self->options.update_baseline || why_it_teaches_nothing(self) ||
           look_for_races(self, &settings, error);
}

static Extent extent_of(const Invocation *self)
{
    const RunOptions *options = &self->options;
    if (*options->selectors || options->check || options->mode || self->rerun ||
        self->run->interrupted)
        return EXTENT_SOME_CASES;
    return options->shards == 1 ? EXTENT_ALL_CASES : EXTENT_ONE_SHARD;
}

static bool update_baseline(Invocation *self, GError **error)
{
    const char *obstacle = why_it_teaches_nothing(self);
    BaselineLesson lesson = {self->run, self->further_cases, extent_of(self),
                             self->adapter->runtimes, whole_run_fill};
    g_autofree char *news = obstacle ? g_strdup_printf("The baseline is not written: %s.", obstacle)
                                     : baseline_update(self->baseline, &lesson, error);
    if (!news)
        return false;
    g_autofree char *printable = text_printable_lines(news);
    puts(printable);
    return true;
}

static bool settle_baseline(Invocation *self, GError **error)
{
    bool settled = !self->options.update_baseline || update_baseline(self, error);
    if (self->baseline)
        baseline_mark_run(self->baseline, self->run, extent_of(self), self->adapter->runtimes);
    return settled;
}

// The results are written even if the baseline cannot be.
static bool conclude(Invocation *self, GError **error)
{
    bool settled = settle_baseline(self, error);
    report_print_summary(stdout, self->run);
    return (!self->out || report_write_run(self->run, self->out->path, settled ? error : NULL)) &&
           settled;
}

// A commit at which the control fails says nothing of the case that is being bisected.
static bool control_is_in_the_way(const RunResult *run)
{
    for (guint i = 0; i < run->cases->len; i++) {
        const CaseResult *result = run->cases->pdata[i];
        for (guint j = 0; result->control_only && j < result->checks->len; j++) {
            const CheckResult *check = result->checks->pdata[j];
            if (check_kind_is_on_samples(check->kind) && exit_code_is_failed_by(check, run->strict))
                return true;
        }
    }
    return false;
}

static int no_verdict(const Invocation *self)
{
    return self->options.bisect ? EXIT_BISECT_SKIP : EXIT_NO_VERDICT;
}

// It judges nothing, so it cannot pass.
static int rerun_nothing(const Invocation *self)
{
    const RunResult *earlier = self->rerun->earlier;
    printf("Nothing to rerun: no %scase of that run failed or lacks a verdict.%s\n",
           self->rerun->is_narrowed ? "selected " : "",
           earlier->interrupted         ? " But it stopped before its end."
           : earlier->problems->len > 0 ? " But it has a problem that is not a case's."
                                        : "");
    return no_verdict(self);
}

static bool rerun_is_unsettled(const Invocation *self)
{
    g_autofree char *gap = rerun_find_gap(self->rerun, self->run);
    g_autofree char *printable = gap ? text_printable(gap) : NULL;
    if (gap)
        printf("No verdict on the earlier run: %s.\n", printable);
    return gap != NULL;
}

static int exit_code(const Invocation *self)
{
    const RunResult *run = self->run;
    if (run->interrupted && supervisor_interruption(self->supervisor))
        return EXIT_SIGNAL_BASE + supervisor_interruption(self->supervisor);
    if (self->options.bisect && exit_code_of_run(run) == EXIT_USAGE)
        return EXIT_BISECT_ABORT;
    if (self->options.bisect && (control_is_in_the_way(run) ||
                                 exit_code_of_cases(run->cases, run->strict) == EXIT_NO_VERDICT))
        return EXIT_BISECT_SKIP;
    if (self->rerun && exit_code_of_run(run) == EXIT_PASSED && rerun_is_unsettled(self))
        return no_verdict(self);
    return exit_code_of_run(run);
}

int command_run(int argc, char **argv)
{
    g_auto(Invocation) self = {0};
    g_autoptr(GError) error = NULL;
    bool bisect = g_strv_contains((const char *const *)argv, "--bisect");
    if (prepare(&self, argc, argv, &error)) {
        if (self.rerun && self.cases->len == 0)
            return rerun_nothing(&self);
        if (self.options.dry_run && print_commands(&self, &error))
            return EXIT_PASSED;
        if (!error && run_suite(&self, &error) && conclude(&self, &error))
            return exit_code(&self);
    }
    int code = command_fail(error);
    return bisect ? EXIT_BISECT_ABORT : code;
}
