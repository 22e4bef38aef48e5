#include "bpf/options.h"

#include "lib/files.h"

#include <stdlib.h>
#include <string.h>

#define DEFAULT_PROFILE_PATH "profile.pb.gz"
#define DEFAULT_RATE_HZ 997
#define MAX_RATE_HZ 50000

static bool parse_backend(Options *options, const char *name, GError **error)
{
    static const Backend *const backends[] = {&backend_bpf, &backend_perf_event};
    for (size_t i = 0; i < G_N_ELEMENTS(backends); i++) {
        options->backend = backends[i];
        if (!name || strcmp(name, backends[i]->name) == 0)
            return true;
    }
    return error_input(error, "unknown backend '%s': choose bpf or perf-event", name);
}

static bool parse_pids(Options *options, char **lists, GError **error)
{
    if (!lists)
        return true;
    options->pids = g_array_new(FALSE, FALSE, sizeof(pid_t));
    g_autofree char *joined = g_strjoinv(",", lists);
    for (char *rest = joined, *word; (word = strsep(&rest, ","));) {
        guint64 number;
        if (!g_ascii_string_to_unsigned(word, 10, 1, PID_LIMIT, &number, NULL))
            return error_input(error, "-p takes process ids, and '%s' is none", word);
        pid_t pid = (pid_t)number;
        g_array_append_val(options->pids, pid);
    }
    return true;
}

// With links resolved as far as the path exists. Free it.
static char *resolve(const char *path)
{
    char *whole = realpath(path, NULL);
    if (whole)
        return whole;
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autofree char *real_folder = realpath(folder, NULL);
    return g_build_filename(real_folder ? real_folder : folder, name, NULL);
}

// A device or a pipe takes one output after another.
static bool would_overwrite(const char *path, const char *other)
{
    if (!path || !other || g_str_has_prefix(path, "/dev/std") ||
        (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)))
        return false;
    g_autofree char *first = resolve(path), *second = resolve(other);
    return strcmp(first, second) == 0;
}

static bool check_outputs_differ(const Options *options, GError **error)
{
    const struct {
        const char *option, *path;
    } outputs[] = {{"-o", options->profile_path},
                   {"--counters", options->counters_path},
                   {"--status", options->status_path}};
    for (size_t i = 0; i < G_N_ELEMENTS(outputs); i++)
        for (size_t j = i + 1; j < G_N_ELEMENTS(outputs); j++)
            if (would_overwrite(outputs[i].path, outputs[j].path))
                return error_input(error, "%s and %s name the same file, %s", outputs[i].option,
                                   outputs[j].option, outputs[j].path);
    g_autofree char *program = options->command ? g_find_program_in_path(*options->command) : NULL;
    for (size_t i = 0; program && i < G_N_ELEMENTS(outputs); i++)
        if (outputs[i].path && !files_check_apart(outputs[i].path, program, error))
            return false;
    return true;
}

static bool check(const Options *options, GError **error)
{
    if (options->rate_hz < 1 || options->rate_hz > MAX_RATE_HZ)
        return error_input(error, "-F takes a rate from 1 to %d, not %d", MAX_RATE_HZ,
                           options->rate_hz);
    int targets = !!options->pids + !!options->cgroup_path + !!options->command;
    if (targets != 1 && !options->only_check && !options->only_version)
        return error_input(error, "give exactly one of -p PID, --cgroup DIR and -- COMMAND");
    return check_outputs_differ(options, error);
}

bool options_parse(Options *options, int argc, char **argv, GError **error)
{
    *options = (Options){.rate_hz = DEFAULT_RATE_HZ, .error_frames = TRUE};
    g_autofree char *backend = NULL;
    g_auto(GStrv) pid_lists = NULL;
    const GOptionEntry entries[] = {
        {"pid", 'p', 0, G_OPTION_ARG_STRING_ARRAY, &pid_lists,
         "Profile these processes and the children that they start", "PID[,PID...]"},
        {"cgroup", 0, 0, G_OPTION_ARG_FILENAME, &options->cgroup_path,
         "Profile all that runs in this cgroup or below it", "DIR"},
        {"hz", 'F', 0, G_OPTION_ARG_INT, &options->rate_hz,
         "Samples a second of CPU time (default " G_STRINGIFY(DEFAULT_RATE_HZ) ")", "HZ"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options->profile_path,
         "Folded stacks if it ends in .folded, else pprof (default " DEFAULT_PROFILE_PATH ")",
         "FILE"},
        {"counters", 0, 0, G_OPTION_ARG_FILENAME, &options->counters_path,
         "Write the counters as JSON", "FILE"},
        {"status", 0, 0, G_OPTION_ARG_FILENAME, &options->status_path,
         "Keep a status page in HTML up to date", "FILE"},
        {"backend", 0, 0, G_OPTION_ARG_STRING, &backend,
         "bpf (the default), or perf-event, which needs no privileges", "NAME"},
        {"no-error-frames", 0, G_OPTION_FLAG_REVERSE, G_OPTION_ARG_NONE, &options->error_frames,
         "Do not mark stacks that stop short", NULL},
        {"all-lines", 0, 0, G_OPTION_ARG_NONE, &options->all_lines,
         "Read huge compressed debug information even in a short run", NULL},
        {"check", 0, 0, G_OPTION_ARG_NONE, &options->only_check,
         "Only find out whether the backend can sample here", NULL},
        {"version", 0, 0, G_OPTION_ARG_NONE, &options->only_version, "Print the version", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context =
        g_option_context_new("(-p PID[,PID...] | --cgroup DIR | -- COMMAND...)");
    g_option_context_set_summary(
        context, "Samples CPU time, unwinds by the programs' own tables, and accounts for every "
                 "sample.\nStops on SIGINT, SIGTERM or SIGHUP, or when its targets are gone. "
                 "SIGUSR1 prints the counters.");
    g_option_context_set_strict_posix(context, TRUE);
    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse(context, &argc, &argv, error))
        return false;

    int first_word = argc > 1 && strcmp(argv[1], "--") == 0 ? 2 : 1;
    options->command = first_word < argc ? argv + first_word : NULL;
    if (!options->profile_path)
        options->profile_path = g_strdup(DEFAULT_PROFILE_PATH);
    return parse_backend(options, backend, error) && parse_pids(options, pid_lists, error) &&
           check(options, error);
}

void options_clear(Options *options)
{
    g_free(options->profile_path);
    g_free(options->counters_path);
    g_free(options->status_path);
    g_free(options->cgroup_path);
    g_clear_pointer(&options->pids, g_array_unref);
}
