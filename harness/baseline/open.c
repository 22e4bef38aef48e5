// Finding a baseline's file, and what it is read against.
#include "harness/baseline/content.h"
#include "harness/suite/adapter.h"
#include "harness/suite/installation.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_bundled(const char *name, const char *suffix)
{
    g_autofree char *path = adapter_bundled_path(name, suffix);
    return !strchr(name, '/') && !g_file_test(name, G_FILE_TEST_EXISTS) &&
           g_file_test(path, G_FILE_TEST_EXISTS);
}

Baseline *baseline_load(const char *path, bool may_be_missing, const Suite *suite,
                        const char *revisions, GError **error)
{
    g_autoptr(Baseline) baseline = g_new(Baseline, 1);
    *baseline = (Baseline){
        .path = g_strdup(path),
        .suite = suite,
        .cases = g_hash_table_new(g_str_hash, g_str_equal),
        .revisions = revisions_load(revisions, error),
        .facts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .versions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
    };
    if (!baseline->revisions)
        return NULL;
    for (guint i = 0; i < suite->cases->len; i++)
        g_hash_table_insert(baseline->cases, ((Case *)suite->cases->pdata[i])->id,
                            suite->cases->pdata[i]);
    baseline->content = may_be_missing && access(path, F_OK) != 0 && errno == ENOENT
                            ? content_new(revisions_latest(baseline->revisions))
                            : baseline_read(baseline, error);
    return baseline->content ? g_steal_pointer(&baseline) : NULL;
}

static Baseline *load(const char *path, bool may_be_missing, const Suite *suite, GError **error)
{
    g_autofree char *revisions = installation_path(INSTALLED_DATA "/expected/revisions.ini");
    return baseline_load(path, may_be_missing, suite, revisions, error);
}

Baseline *baseline_open(const char *name_or_path, const Suite *suite, GError **error)
{
    if (is_bundled(name_or_path, ".baseline")) {
        g_autofree char *path = adapter_bundled_path(name_or_path, ".baseline");
        return load(path, false, suite, error);
    }
    if (!is_bundled(name_or_path, ".yaml"))
        return load(name_or_path, false, suite, error);
    error_input(error, "%s has no known failures, and so no baseline: leave --baseline out",
                name_or_path);
    return NULL;
}

// The file is replaced by another from its folder.
static bool check_writable(const char *path, GError **error)
{
    g_autofree char *target = realpath(path, NULL);
    g_autofree char *folder = g_path_get_dirname(target ? target : path);
    return (access(folder, W_OK | X_OK) == 0 && (!target || access(target, W_OK) == 0)) ||
           error_input(error, "cannot write %s: %s", path, g_strerror(errno));
}

Baseline *baseline_open_to_update(const char *name_or_path, const Suite *suite, GError **error)
{
    if (!is_bundled(name_or_path, ".baseline"))
        return check_writable(name_or_path, error) ? load(name_or_path, true, suite, error) : NULL;
    g_autofree char *path = adapter_bundled_path(name_or_path, ".baseline");
    error_input(error,
                "%s is the name of a bundled baseline, which is not yours to update. Copy %s, and "
                "give --baseline the copy",
                name_or_path, path);
    return NULL;
}

void baseline_free(Baseline *baseline)
{
    if (!baseline)
        return;
    content_free(baseline->content);
    g_hash_table_unref(baseline->facts);
    g_hash_table_unref(baseline->versions);
    revisions_free(baseline->revisions);
    g_hash_table_unref(baseline->cases);
    g_free(baseline->path);
    g_free(baseline);
}

void baseline_set_fact(Baseline *baseline, const char *name, const char *value)
{
    if (value)
        g_hash_table_insert(baseline->facts, g_strdup(name), g_strdup(value));
}

void baseline_expect_default_builds(Baseline *baseline)
{
    baseline->is_for_default_builds = true;
}
