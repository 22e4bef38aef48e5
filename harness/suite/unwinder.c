#include "harness/suite/unwinder.h"

#include "harness/suite/installation.h"
#include "lib/files.h"

#include <string.h>

#define SETTING "LD_LIBRARY_PATH="

static char *find_folder(const char *given)
{
    if (strchr(given, '/') || g_file_test(given, G_FILE_TEST_EXISTS))
        return g_canonicalize_filename(given, NULL);
    g_autofree char *peers = installation_peers();
    return g_build_filename(peers, given, NULL);
}

static bool holds(const char *folder, const char *pattern)
{
    g_auto(GStrv) files = files_glob(folder, pattern);
    return *files != NULL;
}

static char *setting_with(const char *folder, const char *others)
{
    // An empty entry would stand for the current folder.
    return g_strconcat(SETTING, folder, others && *others ? ":" : "", others, NULL);
}

bool unwinder_prefer(Adapter *adapter, const char *given, GError **error)
{
    g_autofree char *folder = find_folder(given);
    if (!adapter->launch)
        return error_input(error, "%s launches no workload, so no unwinder of its runs inside one",
                           adapter->name);
    if (!holds(folder, "libgcc_s.so.*") && !holds(folder, "libunwind.so.*"))
        return error_input(error,
                           "%s is no folder with a libgcc_s.so.1 or a libunwind.so.N; "
                           "`ci/setup peers/libgcc-11` installs one by the name libgcc-11",
                           folder);
    if (strpbrk(folder, ":;$"))
        return error_input(error, "the loader cannot search %s, whose name holds one of : ; $",
                           folder);

    g_autoptr(GStrvBuilder) launch = g_strv_builder_new();
    g_autofree char *inherited = setting_with(folder, g_getenv("LD_LIBRARY_PATH"));
    g_strv_builder_add_many(launch, "env", inherited, NULL);
    // An adapter that sets the path itself would undo that.
    for (char **word = adapter->launch; *word; word++) {
        g_autofree char *own =
            g_str_has_prefix(*word, SETTING) ? setting_with(folder, *word + strlen(SETTING)) : NULL;
        g_strv_builder_add(launch, own ? own : *word);
    }
    g_strfreev(adapter->launch);
    adapter->launch = g_strv_builder_end(launch);
    return true;
}
