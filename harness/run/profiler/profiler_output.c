#include "harness/run/profiler/profiler_output.h"

#include "harness/formats/formats.h"
#include "lib/files.h"
#include "workloads/lib/flametest/protocol.h"

#include <string.h>
#include <unistd.h>

// What else lies in a case's folder, and a glob such as {profile}* or *.json does not mean.
static const char *const own_files[] = {
    "truth.json", "counters.json",      "command",           "workload.log", "profiler.log",
    "export.log", COUNTERS_BEFORE_FILE, COUNTERS_AFTER_FILE, NULL,
};

static GStrv match_profiles_glob(const Adapter *adapter, const PlaceholderValues *values)
{
    g_auto(PlaceholderValues) escaped = {0};
    for (Placeholder i = 0; i < PLACEHOLDER_COUNT; i++)
        if (values->text[i])
            escaped.text[i] = files_glob_escape(values->text[i]);
    g_autofree char *pattern = placeholders_fill_text(adapter->profiles, &escaped);
    g_auto(GStrv) matches = files_glob(values->text[PLACEHOLDER_DIR], pattern);

    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (char **path = matches; *path; path++)
        if (!g_strv_contains(own_files, strrchr(*path, '/') + 1))
            g_strv_builder_add(paths, *path);
    return g_strv_builder_end(paths);
}

GStrv profiler_output_find(const Adapter *adapter, const PlaceholderValues *values)
{
    if (adapter->profiles && !adapter->export)
        return match_profiles_glob(adapter, values);
    // Some profilers want a suffix, so a command may well say {profile}.json.
    const char *const names[] = {EXPORTED_FILE, "profile", "profile.*"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_auto(GStrv) paths = files_glob(values->text[PLACEHOLDER_DIR], names[i]);
        if (*paths)
            return g_strdupv((char *[]){paths[0], NULL});
    }
    return g_new0(char *, 1);
}

bool profiler_output_exists(const Adapter *adapter, const PlaceholderValues *values)
{
    g_auto(GStrv) paths = profiler_output_find(adapter, values);
    return *paths;
}

// Reading a FIFO that a profiler left in place of its file would never end.
static bool check_is_file(const char *path, GError **error)
{
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
           error_input(error, "%s is not a regular file", path);
}

static ReadOptions options_of(const Adapter *adapter, const char *const *binaries)
{
    bool lacks_names = adapter->lacks & ABILITY_NAMES;
    return (ReadOptions){
        .format = adapter->format,
        // Warm-up is known by its name, also where the profiler has lost that.
        .name_addresses = binaries && (lacks_names || adapter->warmup_ms > 0),
        .only_names = lacks_names ? NULL : FT_WARM_UP_PREFIX,
        .return_addresses = adapter->return_addresses,
        .binaries = binaries,
    };
}

static Profile *explain_if_unread(Profile *profile, GError **error)
{
    if (!profile)
        g_prefix_error(error, "it wrote a profile that cannot be read: ");
    return profile;
}

Profile *profiler_output_read_part(const Adapter *adapter, const char *path, Bytes part,
                                   GError **error)
{
    g_autofree char *name = g_strconcat("the new part of ", path, NULL);
    ReadOptions options = options_of(adapter, NULL);
    return explain_if_unread(formats_read_profile_bytes(name, part, path, &options, error), error);
}

Profile *profiler_output_read(const Adapter *adapter, const Sampling *sampling,
                              const PlaceholderValues *values, const char *const *binaries,
                              GError **error)
{
    g_auto(GStrv) paths = profiler_output_find(adapter, values);
    if (!*paths) {
        g_autofree char *wanted =
            placeholders_fill_text(adapter->profiles ? adapter->profiles : "{profile}", values);
        error_input(error, "it wrote no profile: there is no %s", wanted);
        return NULL;
    }
    ReadOptions options = options_of(adapter, binaries);
    options.period_ns = sampling->period;
    g_autoptr(Profile) sum = NULL;
    for (char **path = paths; *path; path++) {
        g_autoptr(Profile) profile = explain_if_unread(
            check_is_file(*path, error) ? formats_read_profile(*path, &options, error) : NULL,
            error);
        if (!profile)
            return NULL;
        if (sum)
            profile_merge(sum, profile);
        else
            sum = g_steal_pointer(&profile);
    }
    return g_steal_pointer(&sum);
}

Counters *profiler_output_read_counters(const Adapter *adapter, const PlaceholderValues *values,
                                        GError **error)
{
    const char *path = values->text[PLACEHOLDER_COUNTERS];
    if (access(path, F_OK) != 0)
        return counters_new();
    Counters *counters =
        check_is_file(path, error) ? formats_read_counters(path, adapter->counters, error) : NULL;
    g_prefix_error(error, "it wrote counters that cannot be read: ");
    return counters;
}
