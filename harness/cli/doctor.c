// flametest doctor: what this machine allows, or one adapter's way through the control.
#include "harness/cli/commands.h"
#include "harness/cli/doctor_json.h"
#include "harness/cli/run_options.h"
#include "harness/report/report.h"
#include "harness/run/process/confinement.h"
#include "harness/run/process/watchdog.h"
#include "harness/run/profiler/probe.h"
#include "harness/run/runner.h"
#include "harness/run/setup/allowances.h"
#include "harness/run/setup/machine.h"
#include "harness/suite/installation.h"
#include "harness/suite/manifest.h"
#include "lib/text.h"

#include <string.h>

static const Patience compiler_patience = {.idle_seconds = 30, .busy_seconds = 120};

static void print_answer(bool yes, const char *subject, const char *detail)
{
    g_autofree char *text = text_printable_lines(detail ? detail : "");
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    g_autofree char *name = text_printable(subject);
    printf("  %-3s  %-*s%s%s\n", yes ? "yes" : "no", *lines ? 25 : 0, name, *lines ? " " : "",
           *lines ? *lines : "");
    for (char **line = *lines ? lines + 1 : lines; *line; line++)
        printf("  %-3s  %-26s%s\n", "", "", *line);
    fflush(stdout);
}

static void examine_machine(void)
{
    g_autoptr(RunResult) machine = run_result_new();
    machine_describe(machine);
    g_autofree char *level = allowances_paranoid_level();
    printf("Machine: Linux %s on %s, %u cores, kernel.perf_event_paranoid = %s\n", machine->kernel,
           machine->architecture, machine->cores, level ? level : "(no perf events)");
    for (const Allowance *allowance = allowances; allowance->name; allowance++) {
        g_autofree char *problem = allowance->problem();
        print_answer(!problem, allowance->name, problem);
    }
}

// The builder prints "NAME yes" or "NAME no REMEDY" for each build.
static void examine_compilers(Supervisor *supervisor, GStrv suites)
{
    puts("\nCompilers and builds, for --all-builds, --suite and the other languages:");
    g_autofree char *builder = installation_path(INSTALLED_BUILDER);
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add_many(command, builder, "--check", NULL);
    if (suites)
        g_strv_builder_addv(command, (const char **)suites);
    g_auto(GStrv) argv = g_strv_builder_end(command);
    ChildSpec spec = {.argv = argv};
    g_autofree char *output = NULL;
    g_autoptr(GError) error = NULL;
    if (!watchdog_run(supervisor, &spec, compiler_patience, 1, &output, &error))
        print_answer(false, "the builder", error->message);
    g_auto(GStrv) lines = g_strsplit(output ? output : "", "\n", 0);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) words = g_strsplit(*line, " ", 3);
        if (g_strv_length(words) >= 2)
            print_answer(strcmp(words[1], "yes") == 0, words[0], words[2]);
    }
}

static bool examine_adapter(Supervisor *supervisor, const Adapter *adapter)
{
    g_autoptr(GError) error = NULL;
    Sampling sampling = adapter_sampling(adapter, 0);
    bool can_run = probe_can_run(supervisor, adapter, &sampling, &error);
    g_autofree char *version = can_run ? probe_version(supervisor, adapter, &sampling) : NULL;
    print_answer(can_run, adapter->name, can_run ? version : error->message);
    return can_run;
}

static void examine_bundled_adapters(Supervisor *supervisor)
{
    puts("\nBundled adapters:");
    g_auto(GStrv) names = adapter_bundled_names();
    for (char **name = names; *name && !supervisor_interruption(supervisor); name++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Adapter) adapter = adapter_load(*name, &error);
        if (adapter)
            examine_adapter(supervisor, adapter);
        else
            print_answer(false, *name, error->message);
    }
}

static void print_step(const char *step)
{
    print_answer(true, step, NULL);
}

static void print_control(CaseResult *result, void *data)
{
    (void)data;
    report_print_case(stdout, result, true);
}

// Returns whether the control passed in this mode, or lacks its toolchain.
static bool walk_control(Supervisor *supervisor, const RunSettings *settings, const Case *control)
{
    const Runtime *runtime = control->expectation->runtime;
    bool is_native = runtime == runtime_native();
    printf("\nThe control%s%s in %s mode, at %.0f Hz:\n", is_native ? "" : " of ",
           is_native ? "" : runtime->name, mode_name(settings->mode),
           sampling_hz(&settings->sampling));
    g_autoptr(GPtrArray) cases = g_ptr_array_new();
    g_ptr_array_add(cases, (gpointer)control);
    g_autoptr(GError) error = NULL;
    g_autoptr(RunResult) run = runner_run(supervisor, settings, control, cases,
                                          &(RunListener){.finished = print_control}, &error);
    if (!run)
        print_answer(false, "set-up", error->message);
    const CaseResult *result = run && run->cases->len > 0 ? run->cases->pdata[0] : NULL;
    return result && (result->result == RESULT_PASS || result->result == RESULT_SKIP);
}

static bool walk_controls(Supervisor *supervisor, const RunSettings *settings, const Suite *suite)
{
    bool passed = true;
    for (unsigned left = settings->adapter->runtimes; left && !supervisor_interruption(supervisor);
         left &= left - 1)
        passed &= walk_control(supervisor, settings, suite_control(suite, left, NULL));
    return passed;
}

static int walk_adapter(Supervisor *supervisor, const Adapter *adapter, const RunOptions *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Suite) suite = suite_load((const char *const *)options->suites, &error);
    if (!suite)
        return command_fail(error);

    puts("The adapter is valid. Can its profiler run here?");
    if (!examine_adapter(supervisor, adapter))
        return EXIT_NO_VERDICT;
    g_autofree char *repeat_options = run_options_to_repeat(options);
    RunSettings settings = {.adapter = adapter,
                            .sampling = adapter_sampling(adapter, 0),
                            .is_probed = true,
                            .jobs = 1,
                            .repeat = 1,
                            .seed = 1,
                            .timeout_factor = 1,
                            .repeat_options = repeat_options,
                            .narrate = print_step};
    bool passed = true;
    for (settings.mode = MODE_LAUNCH; settings.mode <= MODE_SYSTEM; settings.mode <<= 1)
        if (adapter_modes(adapter) & settings.mode && !supervisor_interruption(supervisor))
            passed &= walk_controls(supervisor, &settings, suite);
    return passed ? EXIT_PASSED : EXIT_NO_VERDICT;
}

int command_doctor(int argc, char **argv)
{
    g_auto(RunOptions) given = {0};
    gboolean as_json = FALSE, no_probe = FALSE;
    const GOptionEntry options[] = {
        {"profiler", 0, 0, G_OPTION_ARG_FILENAME, &given.profiler,
         "Walk this adapter through the control, step by step", "NAME|FILE"},
        {"suite", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given.suites,
         "Also know the runtimes of the suite in this folder", "DIR"},
        {"whole-machine", 0, 0, G_OPTION_ARG_NONE, &given.whole_machine,
         "Let a system profiler record every process here", NULL},
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json,
         "Describe and probe the adapters, as JSON; walk no control", NULL},
        {"no-probe", 0, 0, G_OPTION_ARG_NONE, &no_probe,
         "With --json: only describe them, and run nothing", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GError) error = NULL;
    if (command_parse(&argc, &argv, "",
                      "Say what this machine allows, and which profilers can run.", options,
                      &error) &&
        argc > 1)
        error_input(&error, "doctor takes no argument '%s'; did you mean --profiler?", argv[1]);
    if (!error && no_probe && !as_json)
        error_input(&error, "--no-probe goes with --json");
    if (!error)
        manifests_load_all((const char *const *)given.suites, &error);
    g_autoptr(Adapter) adapter =
        given.profiler && !error ? run_options_adapter(&given, &error) : NULL;
    if (adapter && !no_probe)
        confinement_enter(adapter, &error);
    g_autoptr(Supervisor) supervisor = error ? NULL : supervisor_new(&error);
    if (!supervisor)
        return command_fail(error);

    int code = EXIT_PASSED;
    if (as_json) {
        code = doctor_print_json(no_probe ? NULL : supervisor, adapter);
    } else if (adapter) {
        code = walk_adapter(supervisor, adapter, &given);
    } else {
        examine_machine();
        examine_compilers(supervisor, given.suites);
        examine_bundled_adapters(supervisor);
    }
    int signal_number = supervisor_interruption(supervisor);
    return signal_number ? EXIT_SIGNAL_BASE + signal_number : code;
}
