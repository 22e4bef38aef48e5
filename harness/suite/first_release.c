#include "harness/suite/first_release.h"

#include "harness/model/check.h"
#include "harness/suite/installation.h"

#include <string.h>

// The file has a group for each case.
struct FirstRelease {
    GKeyFile *cases;
};

FirstRelease *first_release_load(GError **error)
{
    g_autofree char *path = installation_path(INSTALLED_DATA "/expected/checks-of-0.1.0.ini");
    g_autoptr(GKeyFile) cases = g_key_file_new();
    g_key_file_set_list_separator(cases, ' ');
    if (!g_key_file_load_from_file(cases, path, G_KEY_FILE_NONE, error)) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    FirstRelease *release = g_new(FirstRelease, 1);
    release->cases = g_steal_pointer(&cases);
    return release;
}

void first_release_free(FirstRelease *release)
{
    if (!release)
        return;
    g_key_file_unref(release->cases);
    g_free(release);
}

static bool lists(const FirstRelease *release, const char *name, const char *key, const char *word)
{
    g_auto(GStrv) words = g_key_file_get_string_list(release->cases, name, key, NULL, NULL);
    return words && g_strv_contains((const char *const *)words, word);
}

Released first_release_find(const FirstRelease *release, const char *case_id, const char *check)
{
    const char *build = strchr(case_id, ':');
    g_autofree char *name = g_strndup(case_id, strcspn(case_id, ":"));
    if (!g_key_file_has_group(release->cases, name) ||
        (build && !lists(release, name, "builds", build + 1)))
        return RELEASED_NOT;
    if (lists(release, name, "changed", check))
        return RELEASED_OTHERWISE;
    bool was_there = lists(release, name, "checks", check) ||
                     g_str_equal(check, CHECK_WORKLOAD_SURVIVES) ||
                     g_str_equal(check, CHECK_PROFILER_SURVIVES);
    return was_there ? RELEASED_AS_IT_IS : RELEASED_NOT;
}
