#include "harness/cli/run_options.h"

#include "harness/cli/command_name.h"
#include "harness/cli/commands.h"
#include "harness/run/setup/machine.h"
#include "harness/suite/manifest.h"
#include "harness/suite/unwinder.h"
#include "lib/text.h"

#include <string.h>

enum {
    MAX_JOBS = 1024,
    MAX_SHARDS = 10000,
    MAX_TIMEOUT_FACTOR = 10000
};

// Larger whole numbers do not survive every JSON reader.
#define MAX_SEED (UINT64_C(1) << 52)

// The options that are checked after GLib has split them off.
typedef struct {
    char *mode, *hz, *jobs, *repeat, *seed, *shard, *timeout_factor;
} RawOptions;

static void raw_options_clear(RawOptions *raw)
{
    char *texts[] = {raw->mode, raw->hz,    raw->jobs,          raw->repeat,
                     raw->seed, raw->shard, raw->timeout_factor};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RawOptions, raw_options_clear)

// Text is taken as a file name is, byte for byte, whatever the locale.
#define TEXT(name, field, help, value)                                                             \
    {                                                                                              \
        name, 0, 0, G_OPTION_ARG_FILENAME, field, help, value                                      \
    }
#define FLAG(name, field, help)                                                                    \
    {                                                                                              \
        name, 0, 0, G_OPTION_ARG_NONE, field, help, NULL                                           \
    }

static bool parse_chosen(const GOptionEntry *all, const OptionChoice *choice, int *argc,
                         char ***argv, GError **error)
{
    g_autoptr(GArray) chosen = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));
    g_auto(GStrv) names = g_strsplit(choice->names, " ", 0);
    for (const GOptionEntry *own = choice->own; own->long_name; own++)
        if (own->arg_data)
            g_array_append_val(chosen, *own);
    for (; all->long_name; all++) {
        GOptionEntry entry = *all;
        for (const GOptionEntry *own = choice->own; own->long_name; own++)
            if (g_str_equal(own->long_name, entry.long_name))
                entry.description = own->description;
        if (g_strv_contains((const char *const *)names, entry.long_name))
            g_array_append_val(chosen, entry);
    }
    return command_parse(argc, argv, "", choice->summary, (GOptionEntry *)chosen->data, error) &&
           (*argc == 1 || error_input(error, "'%s' is not an option; see --help", (*argv)[1]));
}

static bool split(RunOptions *to, RawOptions *raw, const OptionChoice *choice, int *argc,
                  char ***argv, GError **error)
{
    const GOptionEntry entries[] = {
        TEXT("profiler", &to->profiler, "A bundled adapter or an adapter file (default: reference)",
             "NAME|FILE"),
        TEXT("launch", &to->launch, "No adapter: this command runs {command} and writes {profile}",
             "COMMAND"),
        TEXT("attach", &to->attach, "No adapter: this command attaches to {pid}", "COMMAND"),
        TEXT("system", &to->system, "No adapter: this command profiles all workloads at once",
             "COMMAND"),
        TEXT("ready", &to->ready, "What that command prints once it samples", "TEXT"),
        TEXT("export", &to->export, "A command that prints the profile after that one has ended",
             "COMMAND"),
        TEXT("lacks", &to->lacks, "Abilities that the profiler does not claim", "A,B"),
        TEXT("runtimes", &to->runtimes, "The runtimes that it claims, such as native,python",
             "A,B"),
        FLAG("whole-machine", &to->whole_machine,
             "Let a system profiler record every process here"),
        TEXT("unwinder", &to->unwinder, "Launch workloads with the libgcc_s or libunwind in DIR",
             "DIR"),
        TEXT("mode", &raw->mode, "Use only launch, attach or system mode", "MODE"),
        TEXT("hz", &raw->hz, "The sampling rate to ask for and to expect", "N"),
        TEXT("out", &to->out, "Keep results, reports, profiles and logs in DIR", "DIR"),
        TEXT("jobs", &raw->jobs, "Run N cases at a time (default: the cores)", "N"),
        TEXT("repeat", &raw->repeat, "Run each case N times", "N"),
        TEXT("seed", &raw->seed, "The workloads' seed (default: random)", "N"),
        TEXT("baseline", &to->baseline, "Known failures: a file, or a bundled adapter's",
             "FILE|NAME"),
        FLAG("update-baseline", &to->update_baseline, "Rewrite the baseline to fit this run"),
        TEXT("shard", &raw->shard, "Run the Ith of N equal parts of the selection", "I/N"),
        {"suite", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &to->suites, "Add the cases in DIR", "DIR"},
        FLAG("all-builds", &to->all_builds, "Run every build of each case"),
        FLAG("strict", &to->strict, "A failed 'should' check fails the run too"),
        TEXT("check", &to->check, "Judge only the check of this name", "NAME"),
        FLAG("fail-fast", &to->fail_fast, "Stop at the first new failure"),
        TEXT("rerun", &to->rerun, "Run what failed or had no verdict in the run in DIR", "DIR"),
        FLAG("verbose", &to->verbose, "Print a line for every check"),
        FLAG("dry-run", &to->dry_run, "Print the commands of the workload and the profiler"),
        FLAG("no-timeout", &to->no_timeout, "Never take a pause for a hang, as for a debugger"),
        TEXT("timeout-factor", &raw->timeout_factor, "Allow N times as long, as under an emulator",
             "N"),
        FLAG("bisect", &to->bisect, "Exit as 'git bisect run' wants: 0, 1, or 125 for no verdict"),
        G_OPTION_ENTRY_NULL,
    };
    if (choice)
        return parse_chosen(entries, choice, argc, argv, error);
    return command_parse(argc, argv, "[SELECT...]",
                         "Run cases under a profiler and judge it. SELECT is an id, an area, a "
                         "runtime or a glob; with none, all cases run.",
                         entries, error);
}

// Leaves `*value` alone if the option was not given.
static bool parse_count(const char *flag, const char *text, unsigned most, unsigned *value,
                        GError **error)
{
    guint64 number = *value;
    if (text && !g_ascii_string_to_unsigned(text, 10, 1, most, &number, NULL))
        return error_input(error, "%s takes a whole number from 1 to %u, not '%s'", flag, most,
                           text);
    *value = number;
    return true;
}

static bool parse_timeout_factor(const char *text, double *factor, GError **error)
{
    if (!text)
        return true;
    char *end;
    *factor = g_ascii_strtod(text, &end);
    return (!*end && *factor >= 1 && *factor <= MAX_TIMEOUT_FACTOR) ||
           error_input(error, "--timeout-factor takes a number from 1 to %d, such as 1.5, not '%s'",
                       MAX_TIMEOUT_FACTOR, text);
}

static bool parse_shard(const char *text, RunOptions *options, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text ? text : "1/1", "/", 0);
    return (g_strv_length(parts) == 2 &&
            parse_count("", parts[1], MAX_SHARDS, &options->shards, NULL) &&
            parse_count("", parts[0], options->shards, &options->shard, NULL)) ||
           error_input(error, "--shard takes I/N with I from 1 to N, as in 2/4, not '%s'", text);
}

static bool parse_values(const RawOptions *raw, RunOptions *options, GError **error)
{
    if (raw->mode && !(options->mode = bit_of_name(mode_names, raw->mode)))
        return error_input(error, "--mode takes launch, attach or system, not '%s'", raw->mode);
    guint64 seed = g_random_int_range(1, 1000000);
    if (raw->seed && !g_ascii_string_to_unsigned(raw->seed, 10, 0, MAX_SEED, &seed, NULL))
        return error_input(error, "--seed takes a whole number from 0 to 2^52, not '%s'",
                           raw->seed);
    options->seed = seed;
    options->jobs = machine_cores();
    options->repeat = 1;
    double factor = 1;
    bool valid = parse_count("--hz", raw->hz, MAX_HZ, &options->hz, error) &&
                 parse_count("--jobs", raw->jobs, MAX_JOBS, &options->jobs, error) &&
                 parse_count("--repeat", raw->repeat, MAX_REPEAT, &options->repeat, error) &&
                 parse_timeout_factor(raw->timeout_factor, &factor, error) &&
                 parse_shard(raw->shard, options, error);
    options->timeout_factor = options->no_timeout ? 0 : factor;
    return valid;
}

static bool describes_profiler(const RunOptions *options)
{
    return options->launch || options->attach || options->system;
}

bool run_options_parse(RunOptions *options, int argc, char **argv, GError **error)
{
    return run_options_parse_some(options, NULL, argc, argv, error);
}

bool run_options_parse_some(RunOptions *options, const OptionChoice *choice, int argc, char **argv,
                            GError **error)
{
    g_auto(RawOptions) raw = {0};
    if (!split(options, &raw, choice, &argc, &argv, error) || !parse_values(&raw, options, error))
        return false;
    options->selectors = (const char *const *)argv + 1;
    // Whoever bisects one check means that one, at whatever level it is.
    options->strict |= options->bisect && options->check;
    if (options->profiler && describes_profiler(options))
        return error_input(error, "--profiler cannot go with --launch, --attach or --system");
    if ((options->ready || options->export) && !describes_profiler(options))
        return error_input(error, "--ready and --export go with --launch, --attach or --system");
    if (options->ready && !*options->ready)
        return error_input(error, "--ready takes the text that the profiler prints");
    if (options->update_baseline && !options->baseline)
        return error_input(error, "--update-baseline needs --baseline FILE");
    if (options->update_baseline && (options->fail_fast || options->rerun))
        return error_input(error,
                           "%s cannot go with --update-baseline, which must see what passes too",
                           options->rerun ? "--rerun" : "--fail-fast");
    if (options->rerun && (raw.seed || raw.mode || raw.repeat || raw.shard || options->check))
        return error_input(error, "--rerun repeats cases as they ran, so it cannot go with --seed, "
                                  "--mode, --repeat, --shard or --check");
    return true;
}

void run_options_clear(RunOptions *options)
{
    char *texts[] = {options->profiler, options->launch, options->attach,   options->system,
                     options->ready,    options->export, options->lacks,    options->out,
                     options->baseline, options->check,  options->unwinder, options->runtimes,
                     options->rerun};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_strfreev(options->suites);
}

static bool split_command(const char *flag, const char *text, GStrv *words, GError **error)
{
    static const char *const shell_syntax[] = {"|", ">", ">>", "2>", "2>&1", "&&", "||", NULL};
    if (text && !g_shell_parse_argv(text, NULL, words, error)) {
        g_prefix_error(error, "%s: ", flag);
        return false;
    }
    for (char **word = *words; word && *word; word++)
        if (g_strv_contains(shell_syntax, *word))
            return error_input(error,
                               "%s: no shell reads the command, so '%s' would be an "
                               "argument; put the command inside sh -c \"...\"",
                               flag, *word);
    return true;
}

static Adapter *adapter_from_options(const RunOptions *options, GError **error)
{
    g_autoptr(Adapter) adapter = adapter_new(NULL);
    adapter->ready = (Readiness){.output = g_strdup(options->ready), .given = options->ready};
    if (!split_command("--launch", options->launch, &adapter->launch, error) ||
        !split_command("--attach", options->attach, &adapter->attach, error) ||
        !split_command("--system", options->system, &adapter->system, error) ||
        !split_command("--export", options->export, &adapter->export, error))
        return NULL;
    const char *key;
    if (!adapter_check(adapter, &key, error)) {
        const char *dot = strchr(key, '.');
        g_prefix_error(error, "--%s: ", dot ? dot + 1 : key);
        return NULL;
    }
    unsigned modes = adapter_modes(adapter);
    adapter->name = command_name(adapter_command(adapter, modes & -modes));
    return g_steal_pointer(&adapter);
}

static bool add_bits(const char *flag, const char *list, const char *what, const char *const *known,
                     unsigned *bits, GError **error)
{
    g_auto(GStrv) names = g_strsplit(list ? list : "", ",", 0);
    for (char **name = names; *name; name++) {
        unsigned bit = bit_of_name(known, g_strstrip(*name));
        if (!bit)
            return error_input(error, "%s: there is no %s '%s'; did you mean '%s'?", flag, what,
                               *name, text_nearest(*name, known));
        *bits |= bit;
    }
    return true;
}

Adapter *run_options_adapter(const RunOptions *options, GError **error)
{
    if (!manifests_load_all((const char *const *)options->suites, error))
        return NULL;
    g_autoptr(Adapter) adapter =
        describes_profiler(options)
            ? adapter_from_options(options, error)
            : adapter_load(options->profiler ? options->profiler : DEFAULT_ADAPTER, error);
    unsigned runtimes = 0;
    if (!adapter ||
        !add_bits("--lacks", options->lacks, "ability", ability_names, &adapter->lacks, error) ||
        !add_bits("--runtimes", options->runtimes, "runtime", runtime_names(), &runtimes, error))
        return NULL;
    if (runtimes)
        adapter->runtimes = runtimes;
    adapter->has_whole_machine = options->whole_machine;
    if (options->unwinder && !unwinder_prefer(adapter, options->unwinder, error)) {
        g_prefix_error(error, "--unwinder: ");
        return NULL;
    }
    adapter_stretch_times(adapter, MAX(options->timeout_factor, 1));
    if (options->mode & ~adapter_modes(adapter)) {
        g_autofree char *modes = names_of_bits(mode_names, adapter_modes(adapter));
        error_input(error, "--mode: %s has only %s", adapter->name, modes);
        return NULL;
    }
    return g_steal_pointer(&adapter);
}

static void append_option(GString *line, const char *flag, const char *value)
{
    if (!value)
        return;
    g_autofree char *words = text_shell_command((const char *[]){flag, value, NULL});
    g_string_append_printf(line, " %s", words);
}

char *run_options_to_repeat(const RunOptions *options)
{
    GString *line = g_string_new(NULL);
    g_autofree char *hz = options->hz ? g_strdup_printf("%u", options->hz) : NULL;
    g_autofree char *factor =
        options->timeout_factor > 1 ? g_strdup_printf("%g", options->timeout_factor) : NULL;
    const char *const rows[][2] = {
        {"--profiler", options->profiler}, {"--launch", options->launch},
        {"--attach", options->attach},     {"--system", options->system},
        {"--ready", options->ready},       {"--export", options->export},
        {"--lacks", options->lacks},       {"--hz", hz},
        {"--runtimes", options->runtimes}, {"--unwinder", options->unwinder},
        {"--timeout-factor", factor},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        append_option(line, rows[i][0], rows[i][1]);
    if (options->whole_machine)
        g_string_append(line, " --whole-machine");
    for (char **folder = options->suites; folder && *folder; folder++)
        append_option(line, "--suite", *folder);
    return g_string_free(line, FALSE);
}
