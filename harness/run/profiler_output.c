// Getting the profile and the counters out of a profiler that has ended.
#include "harness/run/profiler.h"

#include "harness/formats/formats.h"
#include "lib/files.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

// What else lies in a case's folder, and a glob such as {profile}* or *.json does not mean.
static const char *const own_files[] = {
    "truth.json", "counters.json", "command", "workload.log", "profiler.log", "export.log", NULL,
};

static char *exported_path(const Profiler *profiler)
{
    return g_build_filename(profiler->values.text[PLACEHOLDER_DIR], "exported", NULL);
}

bool profiler_export(Profiler *profiler, GError **error)
{
    if (!profiler->adapter->export)
        return true;
    char *const *value = profiler->values.text;
    g_auto(GStrv) command = placeholders_fill(profiler->adapter->export, &profiler->values);
    g_auto(GStrv) environment =
        g_environ_setenv(profiler_environment(), "TMPDIR", value[PLACEHOLDER_TMP], TRUE);
    g_autofree char *log = g_build_filename(value[PLACEHOLDER_DIR], "export.log", NULL);
    g_autofree char *exported = exported_path(profiler);
    ChildSpec spec = {command, environment, .log_path = log, .stdout_path = exported};
    if (!watchdog_run(profiler->supervisor, &spec, profiler_patience(profiler),
                      profiler->timeout_factor, NULL, error))
        return false;
    // The export keeps its own name if {profile} is the raw file that it was made from.
    if (access(value[PLACEHOLDER_PROFILE], F_OK) != 0)
        rename(exported, value[PLACEHOLDER_PROFILE]);
    return true;
}

static GStrv match_profiles_glob(const Profiler *profiler)
{
    g_auto(PlaceholderValues) escaped = {0};
    for (Placeholder i = 0; i < PLACEHOLDER_COUNT; i++)
        if (profiler->values.text[i])
            escaped.text[i] = files_glob_escape(profiler->values.text[i]);
    g_autofree char *pattern = placeholders_fill_text(profiler->adapter->profiles, &escaped);
    g_auto(GStrv) matches = files_glob(profiler->values.text[PLACEHOLDER_DIR], pattern);

    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (char **path = matches; *path; path++)
        if (!g_strv_contains(own_files, strrchr(*path, '/') + 1))
            g_strv_builder_add(paths, *path);
    return g_strv_builder_end(paths);
}

static GStrv find_profiles(const Profiler *profiler)
{
    if (profiler->adapter->profiles && !profiler->adapter->export)
        return match_profiles_glob(profiler);
    // Some profilers want a suffix, so a command may well say {profile}.json.
    const char *const names[] = {"exported", "profile", "profile.*"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_auto(GStrv) paths = files_glob(profiler->values.text[PLACEHOLDER_DIR], names[i]);
        if (*paths)
            return g_strdupv((char *[]){paths[0], NULL});
    }
    return g_new0(char *, 1);
}

bool profiler_may_have_written(const Profiler *profiler)
{
    g_auto(GStrv) paths = find_profiles(profiler);
    return *paths || profiler->adapter->export;
}

// Reading a FIFO that a profiler left in place of its file would never end.
static bool check_is_file(const char *path, GError **error)
{
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
           error_input(error, "%s is not a regular file", path);
}

Profile *profiler_read_profile(const Profiler *profiler, const char *const *binaries,
                               GError **error)
{
    const Adapter *adapter = profiler->adapter;
    g_auto(GStrv) paths = find_profiles(profiler);
    if (!*paths) {
        g_autofree char *wanted = placeholders_fill_text(
            adapter->profiles ? adapter->profiles : "{profile}", &profiler->values);
        error_input(error, "it wrote no profile: there is no %s", wanted);
        return NULL;
    }
    ReadOptions options = {
        .format = adapter->format,
        .name_addresses = adapter->lacks & ABILITY_NAMES,
        .binaries = binaries,
        .hz = adapter->hz,
    };
    g_autoptr(Profile) sum = NULL;
    for (char **path = paths; *path; path++) {
        g_autoptr(Profile) profile =
            check_is_file(*path, error) ? formats_read_profile(*path, &options, error) : NULL;
        if (!profile) {
            g_prefix_error(error, "it wrote a profile that cannot be read: ");
            return NULL;
        }
        if (sum)
            profile_merge(sum, profile);
        else
            sum = g_steal_pointer(&profile);
    }
    return g_steal_pointer(&sum);
}

Counters *profiler_read_counters(const Profiler *profiler, GError **error)
{
    const char *path = profiler->values.text[PLACEHOLDER_COUNTERS];
    if (access(path, F_OK) != 0)
        return counters_new();
    Counters *counters = check_is_file(path, error)
                             ? formats_read_counters(path, profiler->adapter->counters, error)
                             : NULL;
    g_prefix_error(error, "it wrote counters that cannot be read: ");
    return counters;
}
