// flametest hunt: from the options to the exit code.
#include "harness/hunt/hunt.h"
#include "harness/cli/choice.h"
#include "harness/cli/commands.h"
#include "harness/cli/known.h"
#include "harness/cli/run_options.h"
#include "harness/hunt/summary.h"
#include "harness/report/report.h"
#include "harness/run/fastest_rate.h"
#include "harness/run/files/out_folder.h"
#include "harness/run/process/confinement.h"
#include "harness/suite/installation.h"
#include "lib/text.h"

#include <math.h>
#include <signal.h>
#include <time.h>

#define DEFAULT_OUT "flametest-hunt"

enum {
    DEFAULT_MINUTES = 5,
    MOST_MINUTES = 1000000,
    // In one run. The cores idle at its end, but its suspects wait for that.
    MOST_PROGRAMS_A_JOB = 12,
    HZ_FOR_EACH_PROGRAM = 80,
};

typedef struct {
    Hunt hunt; // first, so that its report finds the rest
    RunOptions options;
    double minutes;   // 0 for no limit
    guint64 programs; // of all shards together
    Adapter *adapter, *reference;
    Suite *suite;
    Baseline *baseline;
    Palette *palette;
    Supervisor *supervisor;
    OutFolder *out;
    RunSettings settings;
    CaseResult *control; // as judged before the first program; NULL if there was no time for it
    char *repeat_options, *note_options, *findings_folder;
    int64_t started_us;
} Invocation;

static void invocation_clear(Invocation *self)
{
    rig_free(self->hunt.rig);
    hunt_clear(&self->hunt);
    supervisor_free(self->supervisor);
    out_folder_free(self->out);
    baseline_free(self->baseline);
    suite_free(self->suite);
    palette_free(self->palette);
    adapter_free(self->adapter);
    adapter_free(self->reference);
    case_result_free(self->control);
    g_free(self->repeat_options);
    g_free(self->note_options);
    g_free(self->findings_folder);
    run_options_clear(&self->options);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Invocation, invocation_clear)

static bool parse_limits(Invocation *self, const char *minutes, const char *programs,
                         GError **error)
{
    char *end = NULL;
    self->minutes = minutes ? g_ascii_strtod(minutes, &end) : programs ? 0 : DEFAULT_MINUTES;
    self->programs = G_MAXUINT64;
    if (minutes && programs)
        return error_input(error, "give --minutes or --programs, not both");
    if (minutes && (*end || !(self->minutes > 0 && self->minutes <= MOST_MINUTES)))
        return error_input(error, "--minutes takes a number above 0, as in 10 or 0.5, not '%s'",
                           minutes);
    return !programs ||
           g_ascii_string_to_unsigned(programs, 10, 1, G_MAXINT, &self->programs, NULL) ||
           error_input(error, "--programs takes a whole number above 0, not '%s'", programs);
}

static bool parse(Invocation *self, int argc, char **argv, GError **error)
{
    g_autofree char *minutes = NULL, *programs = NULL;
    const GOptionEntry own[] = {
        {"minutes", 0, 0, G_OPTION_ARG_FILENAME, &minutes, "Stop after N minutes (default: 5)",
         "N"},
        {"programs", 0, 0, G_OPTION_ARG_FILENAME, &programs, "Stop after N seeds", "N"},
        {"seed", 0, 0, G_OPTION_ARG_NONE, NULL, "The first program's seed (default: random)", NULL},
        {"shard", 0, 0, G_OPTION_ARG_NONE, NULL, "Take the Ith of every N seeds", NULL},
        {"out", 0, 0, G_OPTION_ARG_NONE, NULL,
         "Keep the findings in DIR (default: " DEFAULT_OUT ")", NULL},
        {"baseline", 0, 0, G_OPTION_ARG_NONE, NULL,
         "Known failures to set aside (default: a bundled adapter's own)", NULL},
        G_OPTION_ENTRY_NULL,
    };
    const OptionChoice choice = {
        "profiler launch attach system ready export lacks whole-machine mode hz out jobs seed "
        "baseline shard strict timeout-factor",
        own, "Run generated programs under a profiler, and shrink those that it gets wrong."};
    return run_options_parse_some(&self->options, &choice, argc, argv, error) &&
           parse_limits(self, minutes, programs, error);
}

static bool open_baseline(Invocation *self, GError **error)
{
    RunOptions *options = &self->options;
    if (!options->baseline)
        options->baseline = choice_bundled_baseline(options);
    return !options->baseline ||
           (self->baseline = known_open(options->baseline, false, self->suite, error));
}

static bool prepare_profiler(Invocation *self, GError **error)
{
    RunOptions *options = &self->options;
    runtime_admit_strangers();
    if (!(self->adapter = run_options_adapter(options, error)))
        return false;
    if (!(self->adapter->runtimes & runtime_native()->bit))
        return error_input(error, "%s does not claim native programs, and a hunt makes no others",
                           self->adapter->name);
    if (!confinement_enter(self->adapter, error) || !(self->supervisor = supervisor_new(error)) ||
        !(self->reference = adapter_load(DEFAULT_ADAPTER, error)))
        return false;
    choice_make(self->supervisor, options, &self->adapter);
    self->repeat_options = run_options_to_repeat(options);
    self->note_options = g_strconcat(self->repeat_options, options->mode ? " --mode " : NULL,
                                     options->mode ? mode_name(options->mode) : NULL, NULL);
    self->settings = (RunSettings){.adapter = self->adapter,
                                   .sampling = adapter_sampling(self->adapter, options->hz),
                                   .mode = options->mode,
                                   .repeat = 1,
                                   .repeats_faults = true,
                                   .jobs = options->jobs,
                                   .seed = options->seed,
                                   .timeout_factor = options->timeout_factor,
                                   .repeat_options = self->repeat_options};
    return true;
}

static double seconds_of(const Invocation *self)
{
    return (double)(g_get_monotonic_time() - self->started_us) / G_USEC_PER_SEC;
}

static void print_news(const Hunt *hunt, const char *news)
{
    g_autofree char *printable = text_printable(news);
    unsigned seconds = (unsigned)seconds_of((const Invocation *)hunt);
    printf("%3u:%02u  %s\n", seconds / 60, seconds % 60, printable);
    fflush(stdout);
}

static bool prepare_hunt(Invocation *self, GError **error)
{
    g_autofree char *builds = installation_path(INSTALLED_BUILDS);
#ifdef __x86_64__
    bool is_x86_64 = true;
#else
    bool is_x86_64 = false;
#endif
    if (!(self->suite = suite_load(NULL, error)) || !open_baseline(self, error) ||
        !(self->palette =
              palette_load(builds, adapter_lacks_always(self->adapter), is_x86_64, error)) ||
        !(self->out =
              out_folder_lock(self->options.out ? self->options.out : DEFAULT_OUT, error)) ||
        !summary_check_place(self->out->path, error))
        return false;
    self->findings_folder = g_build_filename(self->out->path, "findings", NULL);
    self->hunt = (Hunt){
        .rig = rig_new(self->supervisor, &self->settings, self->palette, error),
        .palette = self->palette,
        .suite = self->suite,
        .baseline = self->baseline,
        .second_opinion =
            g_str_equal(self->adapter->name, self->reference->name) ? NULL : self->reference,
        .findings_folder = self->findings_folder,
        .repeat_options = self->note_options,
        .strict = self->options.strict,
        .report = print_news,
    };
    hunt_init(&self->hunt);
    return self->hunt.rig && (g_mkdir_with_parents(self->findings_folder, 0777) == 0 ||
                              error_system(error, "cannot make %s", self->findings_folder));
}

// The end of the time comes as a signal, which stops whatever is running as Ctrl-C does.
static bool set_deadline(const Invocation *self, GError **error)
{
    int64_t end_us = self->started_us + (int64_t)(self->minutes * 60 * G_USEC_PER_SEC) + 1;
    struct itimerspec end = {.it_value = {end_us / G_USEC_PER_SEC, end_us % G_USEC_PER_SEC * 1000}};
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGTERM};
    timer_t timer;
    return self->minutes == 0 ||
           (timer_create(CLOCK_MONOTONIC, &event, &timer) == 0 &&
            timer_settime(timer, TIMER_ABSTIME, &end, NULL) == 0) ||
           error_system(error, "cannot set a timer");
}

static int signal_of_user(const Invocation *self)
{
    bool is_time = self->minutes > 0 && seconds_of(self) >= self->minutes * 60;
    int number = supervisor_interruption(self->supervisor);
    return is_time && number == SIGTERM ? 0 : number;
}

static bool write_summary(const Invocation *self, GError **error)
{
    return summary_write(&self->hunt, self->options.seed, seconds_of(self),
                         signal_of_user(self) != 0, self->out->path, error);
}

static void print_totals(const Invocation *self)
{
    const Hunt *hunt = &self->hunt;
    g_autofree char *totals = g_strdup_printf(
        "programs: %u, stacks: %u, findings: %u, known faults: %u", hunt->totals.programs,
        hunt->totals.stacks, hunt_count_findings(hunt), hunt->totals.known);
    print_news(hunt, totals);
}

static bool has_unexcused_failure(const CaseResult *result, bool strict)
{
    for (guint i = 0; i < result->checks->len; i++) {
        const CheckResult *check = result->checks->pdata[i];
        if (check->result == RESULT_FAIL && exit_code_is_failed_by(check, strict))
            return true;
    }
    return false;
}

// An interrupted run leaves the last result standing.
static bool judge_control(Invocation *self, const Case *control, GError **error)
{
    g_autoptr(GPtrArray) cases = g_ptr_array_new();
    g_ptr_array_add(cases, (gpointer)control);
    g_autoptr(RunResult) run =
        runner_run(self->supervisor, &self->settings, control, cases, &(RunListener){0}, error);
    if (!run || run->cases->len == 0)
        return run != NULL;
    case_result_free(self->control);
    self->control = g_ptr_array_steal_index(run->cases, 0);
    if (self->baseline)
        baseline_mark_case(self->baseline, self->control);
    self->hunt.control_fails = has_unexcused_failure(self->control, self->options.strict);
    return true;
}

// The programs are judged at the rate that the control delivers, so only it can show a wrong one.
static bool learn_profiler(Invocation *self, GError **error)
{
    const Case *control = suite_control(self->suite, runtime_native()->bit, error);
    if (!control)
        return false;
    if (!self->options.hz)
        fastest_rate_choose(self->supervisor, &self->settings, control);
    // Like any finding, a failure has to show twice.
    if (!judge_control(self, control, error) ||
        (self->hunt.control_fails && !judge_control(self, control, error)))
        return false;
    // Only a profile shows that its format holds no names, and so less than its adapter claims.
    if (self->control && self->control->named_by_us && !(self->palette->lacks & ABILITY_NAMES))
        self->palette->lacks |= ABILITY_NAMES | ABILITY_FILE_IDENTITY | ABILITY_CALL_SITES;
    return true;
}

static void print_plan(const Invocation *self)
{
    g_autofree char *name = text_printable(self->adapter->name);
    printf("Hunting %s from seed %" G_GUINT64_FORMAT ".\n", name, self->options.seed);
    if (self->options.baseline) {
        g_autofree char *baseline = text_printable(self->options.baseline);
        printf("The known failures in %s are set aside.\n", baseline);
    }
    fflush(stdout);
}

static bool search(Invocation *self, GError **error)
{
    const RunOptions *options = &self->options;
    print_plan(self);
    if (!learn_profiler(self, error))
        return false;
    unsigned hz = (unsigned)sampling_hz(&self->settings.sampling);
    unsigned most = options->jobs * CLAMP(hz / HZ_FOR_EACH_PROGRAM, 1, MOST_PROGRAMS_A_JOB);
    g_autofree uint64_t *seeds = g_new(uint64_t, most);
    // The first runs are short, so that a wrong set-up or a plain bug shows at once.
    for (guint64 next = options->shard - 1, size = options->jobs;
         next < self->programs && !supervisor_interruption(self->supervisor);
         size = MIN(2 * size, most)) {
        unsigned count = 0, ran_before = self->hunt.totals.programs;
        for (; count < size && next < self->programs; next += options->shards)
            seeds[count++] = options->seed + next;
        if (!hunt_seeds(&self->hunt, seeds, count, error) || !write_summary(self, error))
            return false;
        print_totals(self);
        if (self->hunt.totals.programs == ran_before || rig_is_broken(self->hunt.rig))
            break;
    }
    return write_summary(self, error);
}

static const CaseResult *control_without_verdict(const Invocation *self)
{
    if (rig_is_broken(self->hunt.rig))
        return rig_last_run(self->hunt.rig)->cases->pdata[0];
    if (!self->control)
        return NULL;
    g_autoptr(GPtrArray) cases = g_ptr_array_new();
    g_ptr_array_add(cases, self->control);
    return exit_code_of_cases(cases, self->options.strict) == EXIT_NO_VERDICT ? self->control
                                                                              : NULL;
}

// Why the hunt cannot say that it found nothing, or NULL if it can.
static const char *reason_for_doubt(const Invocation *self)
{
    const HuntTotals *totals = &self->hunt.totals;
    if (control_without_verdict(self))
        return "the control could not be judged.";
    if (totals->failed_once)
        return "a check failed once, and the hunt ended before it could confirm that.";
    if (self->options.shard > self->programs)
        return "this shard has no seed. Give more --programs, or use fewer shards.";
    if (!totals->programs && signal_of_user(self))
        return "the hunt was interrupted before its first program was judged.";
    if (!totals->programs && !self->control)
        return "the time ended while the profiler was still on the control. Give more --minutes, "
               "or see with `flametest doctor --profiler` whether it hangs.";
    if (!totals->programs)
        return "the time ended before the first program was judged. Give more --minutes, or a "
               "higher --hz.";
    if (totals->broken || totals->skipped == totals->programs)
        return "not every program could be judged.";
    return totals->stacks ? NULL : "no stack of any program had enough samples to be judged.";
}

static int conclude(const Invocation *self)
{
    const Hunt *hunt = &self->hunt;
    unsigned findings = hunt_count_findings(hunt);
    const char *doubt = reason_for_doubt(self);
    const CaseResult *control = hunt->control_fails ? self->control : control_without_verdict(self);
    if (control)
        report_print_case(stdout, control, false);
    if (hunt->first_problem) {
        g_autofree char *problem = text_printable_lines(hunt->first_problem);
        printf("Programs without a verdict: %u. The first was %s\n",
               hunt->totals.skipped + hunt->totals.broken, problem);
    }
    if (hunt->totals.unconfirmed)
        printf("Suspects that did not fail again, or were still open at the end: %u. To try the "
               "last again, give --seed %" G_GUINT64_FORMAT " --programs 1.\n",
               hunt->totals.unconfirmed, hunt->unconfirmed_seed);
    g_autofree char *folder = text_printable(self->findings_folder);
    if (findings)
        printf("The findings are in %s. The chance of a false alarm among them is at most %.0e.\n",
               folder, hunt_false_alarm_chance(hunt));
    if (hunt->control_fails)
        puts("The control fails, and no baseline allows that.");
    if (doubt)
        printf("No verdict%s: %s\n", findings || hunt->control_fails ? " on the rest" : "", doubt);
    else if (!findings && !hunt->control_fails)
        puts("No finding.");
    if (signal_of_user(self))
        return EXIT_SIGNAL_BASE + signal_of_user(self);
    if (findings || hunt->control_fails)
        return EXIT_FAILED;
    return doubt ? EXIT_NO_VERDICT : EXIT_PASSED;
}

int command_hunt(int argc, char **argv)
{
    g_auto(Invocation) self = {.started_us = g_get_monotonic_time()};
    g_autoptr(GError) error = NULL;
    if (parse(&self, argc, argv, &error) && prepare_profiler(&self, &error) &&
        prepare_hunt(&self, &error) && set_deadline(&self, &error) && search(&self, &error))
        return conclude(&self);
    return command_fail(error);
}
