// flametest verify: the verdict on one profile that was recorded by hand.
#include "harness/cli/commands.h"
#include "harness/cli/known.h"
#include "harness/code/names.h"
#include "harness/code/read.h"
#include "harness/code/source.h"
#include "harness/formats/formats.h"
#include "harness/judge/judge.h"
#include "harness/model/results_json.h"
#include "harness/report/report.h"
#include "harness/run/workload/builder.h"
#include "harness/suite/adapter.h"
#include "harness/suite/expectation_file.h"
#include "harness/suite/manifest.h"
#include "harness/suite/suite.h"
#include "harness/suite/truth_file.h"
#include "lib/text.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    char *truth, *counters, *hz, *format, *check, *profiler, *workload, *baseline;
    GStrv suites;
    gboolean json, strict;
} Options;

typedef struct {
    Options options;
    Suite *suite;
    const Case *known_case;       // NULL if an expectation file was given
    Expectation *own_expectation; // NULL if a case was
    const Expectation *expectation;
    Adapter *adapter;
    Baseline *baseline;
    Truth *truth;
    Profile *profile;
    Counters *counters;
    GStrv binaries; // the workload and its parts; NULL if they are not at hand
    Code *code;
    JudgeSettings settings;
} Verify;

static void verify_clear(Verify *verify)
{
    Options *options = &verify->options;
    char *texts[] = {options->truth, options->counters, options->hz,       options->format,
                     options->check, options->profiler, options->workload, options->baseline};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_strfreev(options->suites);
    baseline_free(verify->baseline);
    suite_free(verify->suite);
    expectation_free(verify->own_expectation);
    adapter_free(verify->adapter);
    truth_free(verify->truth);
    profile_free(verify->profile);
    counters_free(verify->counters);
    g_strfreev(verify->binaries);
    code_free(verify->code);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Verify, verify_clear)

static bool parse_options(Options *options, int *argc, char ***argv, GError **error)
{
    const GOptionEntry entries[] = {
        {"truth", 0, 0, G_OPTION_ARG_FILENAME, &options->truth,
         "What the workload wrote with --truth", "FILE"},
        {"counters", 0, 0, G_OPTION_ARG_FILENAME, &options->counters,
         "The profiler's counters, as JSON or Prometheus text", "FILE"},
        {"workload", 0, 0, G_OPTION_ARG_FILENAME, &options->workload,
         "The program that was profiled, if it is not the case's own", "FILE"},
        {"hz", 0, 0, G_OPTION_ARG_STRING, &options->hz,
         "The sampling rate; else the adapter's, the profile's, or 997", "N"},
        {"profiler", 0, 0, G_OPTION_ARG_FILENAME, &options->profiler,
         "Take lacks, rate, format and counter names from this adapter", "NAME|FILE"},
        {"format", 0, 0, G_OPTION_ARG_STRING, &options->format,
         "Do not detect the profile's format", "NAME"},
        {"check", 0, 0, G_OPTION_ARG_STRING, &options->check, "Judge only this check", "NAME"},
        {"suite", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->suites,
         "Add the cases of this folder", "DIR"},
        {"baseline", 0, 0, G_OPTION_ARG_FILENAME, &options->baseline,
         "Known failures: a file, or a bundled adapter's", "FILE|NAME"},
        {"strict", 0, 0, G_OPTION_ARG_NONE, &options->strict,
         "Exit with 1 for a failed `should` check too", NULL},
        {"json", 0, 0, G_OPTION_ARG_NONE, &options->json,
         "Print the verdict as an entry of results.json", NULL},
        {0},
    };
    if (!command_parse(argc, argv, "CASE|EXPECTATION PROFILE",
                       "Judges a profile of a case's workload. EXPECTATION is a YAML file;\n"
                       "PROFILE may be - for standard input.",
                       entries, error))
        return false;
    return *argc == 3 || error_input(error, "verify takes a CASE or an EXPECTATION, and a PROFILE; "
                                            "see 'flametest verify --help'");
}

// In the folder of the built workloads, a case's id is the path of a program; that is no
// expectation.
static bool names_a_file(const char *word)
{
    return g_str_has_suffix(word, ".yaml") || g_str_has_suffix(word, ".yml") ||
           (g_file_test(word, G_FILE_TEST_EXISTS) && !g_file_test(word, G_FILE_TEST_IS_EXECUTABLE));
}

// The file may lie in a suite that has runtimes of its own, in another release of ours, or alone.
static bool load_expectation_file(Verify *verify, const char *path, GError **error)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *beside = g_build_filename(whole, "../..", NULL);
    g_autofree char *apart = g_build_filename(whole, "../../../workloads", NULL);
    manifests_load(beside, NULL);
    manifests_load(apart, NULL);
    g_autofree char *source = source_path_of(path);
    verify->expectation = verify->own_expectation = expectation_load(path, error);
    if (!verify->expectation || !source_complete(verify->own_expectation, source, error))
        return false;
    if (!verify->expectation->runtime->control) {
        g_autofree char *name = text_printable(verify->expectation->runtime->name);
        fprintf(stderr, "No manifest describes the runtime %s; --suite gives its folder.\n", name);
    }
    return true;
}

static bool load_expectation(Verify *verify, const char *word, GError **error)
{
    const char *const *suites = (const char *const *)verify->options.suites;
    if (!suites)
        runtime_admit_strangers();
    if (names_a_file(word))
        return manifests_load_all(suites, error) && load_expectation_file(verify, word, error);
    verify->suite = suite_load(suites, error);
    verify->known_case = verify->suite ? suite_find(verify->suite, word, error) : NULL;
    if (!verify->known_case)
        return false;
    verify->expectation = verify->known_case->expectation;
    verify->settings.needs = verify->known_case->needs;
    return true;
}

static bool choose_check(Verify *verify, GError **error)
{
    const char *name = verify->settings.only_check = verify->options.check;
    if (name && judge_has_automatic_check(name))
        return true;
    g_autofree const char **names = expectation_check_names(verify->expectation);
    return !name || g_strv_contains(names, name) ||
           error_input(error, "%s has no check '%s'; did you mean '%s'?", verify->expectation->path,
                       name, text_nearest(name, names));
}

static bool load_adapter(Verify *verify, GError **error)
{
    const char *name = verify->options.profiler;
    verify->adapter = name ? adapter_load(name, error) : adapter_new("none");
    if (!verify->adapter)
        return false;
    verify->settings.lacks = adapter_lacks_always(verify->adapter);
    verify->settings.lacks_runtime = name && !adapter_claims(verify->adapter, verify->expectation);
    return true;
}

static bool load_baseline(Verify *verify, GError **error)
{
    const char *name = verify->options.baseline;
    if (name && !verify->known_case)
        return error_input(error, "--baseline needs the id of a case, not an expectation's file");
    return !name || (verify->baseline = known_open(name, false, verify->suite, error));
}

// The builds of a case share their expectation, and so may share a truth.
static bool are_one_case(const char *id, const char *other)
{
    size_t length = strcspn(id, ":");
    return length == strcspn(other, ":") && strncmp(id, other, length) == 0;
}

static bool load_truth(Verify *verify, GError **error)
{
    if (!verify->options.truth)
        return true;
    const Truth *truth = verify->truth = truth_load(verify->options.truth, error);
    if (truth && verify->known_case && !are_one_case(verify->known_case->id, truth->case_id))
        return error_input(error, "%s: this is the truth of %s, not of %s", truth->path,
                           truth->case_id, verify->known_case->id);
    return truth != NULL;
}

static bool load_counters(Verify *verify, GError **error)
{
    if (!verify->options.counters)
        return true;
    verify->counters =
        formats_read_counters(verify->options.counters, verify->adapter->counters, error);
    return verify->counters != NULL;
}

// Leaves the period at 0 if neither --hz nor an adapter gives it.
static bool take_given_rate(Verify *verify, GError **error)
{
    JudgeSettings *settings = &verify->settings;
    if (verify->options.hz) {
        char *end;
        double hz = g_ascii_strtod(verify->options.hz, &end);
        settings->sampling = adapter_sampling(verify->adapter, hz);
        settings->hz_origin = "from --hz";
        return (!*end && hz >= 1 && hz <= MAX_HZ) ||
               error_input(error, "--hz takes a number from 1 to %d, not '%s'", MAX_HZ,
                           verify->options.hz);
    }
    if (verify->options.profiler) {
        settings->sampling = adapter_sampling(verify->adapter, 0);
        settings->hz_origin = "the adapter's rate";
    }
    return true;
}

static void take_rate_of_profile(JudgeSettings *settings, const Profile *profile)
{
    settings->sampling = sampling_at_hz(profile->period_ns ? 1e9 / profile->period_ns : DEFAULT_HZ);
    settings->hz_origin = profile->period_ns
                              ? "the rate that the profile states"
                              : "assumed, as the profile states none; give --hz if it was another";
}

// What stacks a script can have follows from its source, wherever it was profiled.
static void build_for_graph(const Case *entry)
{
    const Language *language = entry->expectation->language;
    if (!language || language->is_built_as_c || g_file_test(entry->program, G_FILE_TEST_EXISTS))
        return;
    g_autoptr(Supervisor) supervisor = supervisor_new(NULL);
    if (supervisor)
        builder_ensure(supervisor, entry, 1, NULL);
}

// The truth says which build of the case it was.
static const char *program_of_case(const Verify *verify)
{
    const Case *entry = verify->known_case;
    if (entry && verify->truth)
        entry = suite_find(verify->suite, verify->truth->case_id, NULL);
    if (entry)
        build_for_graph(entry);
    return entry && g_file_test(entry->program, G_FILE_TEST_EXISTS) ? entry->program : NULL;
}

static bool load_profile(Verify *verify, const char *path, GError **error)
{
    const char *program =
        verify->options.workload ? verify->options.workload : program_of_case(verify);
    verify->binaries = program ? workload_binaries(program) : NULL;
    ReadOptions options = {
        .format = verify->options.format ? verify->options.format : verify->adapter->format,
        .name_addresses = verify->settings.lacks & ABILITY_NAMES,
        .return_addresses = verify->adapter->return_addresses,
        .period_ns = verify->settings.sampling.period,
        .binaries = (const char *const *)verify->binaries,
    };
    verify->profile = formats_read_profile(path, &options, error);
    if (verify->profile && verify->settings.sampling.period == 0)
        take_rate_of_profile(&verify->settings, verify->profile);
    return verify->profile != NULL;
}

static bool is_built_since(const char *program, const Truth *truth)
{
    struct stat status;
    return truth && stat(program, &status) == 0 &&
           status.st_mtime > truth->times.attached.real_ns / 1000000000;
}

// Another build has other calls and lines, so it can say nothing of this profile.
static bool load_code(Verify *verify, GError **error)
{
    const char *const *paths = (const char *const *)verify->binaries;
    if (!paths)
        return true;
    verify->code = code_read_for(verify->expectation, paths, error);
    if (!verify->code)
        return false;
    const CodeFile *program = verify->code->is_unread ? NULL : verify->code->files->pdata[0];
    bool is_vouched_for = verify->options.workload || !program ||
                          (verify->truth && verify->truth->program_mtime_ns == program->mtime_ns);
    if (!is_vouched_for && code_is_of_another_build(paths[0], verify->profile)) {
        g_clear_pointer(&verify->code, code_free);
        return true;
    }
    if (verify->code->graph && !verify->options.workload && is_built_since(paths[0], verify->truth))
        graph_doubt(verify->code->graph);
    // A workload that skips may be a stand-in, which has none of the case's functions.
    return (verify->truth && verify->truth->status != TRUTH_OK) ||
           names_confirm(verify->expectation, verify->code, paths, verify->profile, error);
}

static CaseResult *judge_files(const Verify *verify, GError **error)
{
    const char *id = verify->known_case ? verify->known_case->id
                     : verify->truth    ? verify->truth->case_id
                                        : verify->expectation->path;
    g_autoptr(Judge) judge = judge_new(id, verify->expectation, &verify->settings);
    Evidence evidence = {.truth = verify->truth,
                         .profile = verify->profile,
                         .counters = verify->counters,
                         .code = verify->code};
    return judge_add_round(judge, &evidence, error) ? judge_result(judge) : NULL;
}

static void print_verdict(const CaseResult *result, bool as_json)
{
    if (!as_json) {
        report_print_case(stdout, result, true);
        return;
    }
    json_t *json = results_json_from_case(result);
    json_dumpf(json, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    json_decref(json);
    putchar('\n');
}

int command_verify(int argc, char **argv)
{
    gint64 start_us = g_get_monotonic_time();
    g_auto(Verify) verify = {0};
    g_autoptr(GError) error = NULL;
    bool loaded = parse_options(&verify.options, &argc, &argv, &error) &&
                  load_expectation(&verify, argv[1], &error) && choose_check(&verify, &error) &&
                  load_adapter(&verify, &error) && load_baseline(&verify, &error) &&
                  load_truth(&verify, &error) && load_counters(&verify, &error) &&
                  take_given_rate(&verify, &error) && load_profile(&verify, argv[2], &error) &&
                  load_code(&verify, &error);
    g_autoptr(CaseResult) result = loaded ? judge_files(&verify, &error) : NULL;
    if (!result)
        return command_fail(error);
    result->seconds = (double)(g_get_monotonic_time() - start_us) / G_USEC_PER_SEC;
    if (verify.baseline)
        baseline_mark_case(verify.baseline, result);
    print_verdict(result, verify.options.json);

    g_autoptr(GPtrArray) cases = g_ptr_array_new();
    g_ptr_array_add(cases, result);
    return exit_code_of_cases(cases, verify.options.strict);
}
