#include "harness/model/runtime.h"

static Runtime runtimes[MAX_RUNTIMES + 1] = {{.name = "native", .bit = 1}};
static const char *names[MAX_RUNTIMES + 1] = {"native"};
static bool admits_strangers;

const Runtime *runtime_list(void)
{
    return runtimes;
}

const char *const *runtime_names(void)
{
    return names;
}

const Runtime *runtime_native(void)
{
    return &runtimes[0];
}

Runtime *runtime_add(const char *name)
{
    for (unsigned i = 0; i < MAX_RUNTIMES; i++) {
        if (!names[i]) {
            names[i] = g_intern_string(name);
            runtimes[i] =
                (Runtime){names[i], i, 1U << i, .has_own_samples = true, .is_optional = true};
        }
        if (g_str_equal(names[i], name))
            return &runtimes[i];
    }
    return NULL;
}

void runtime_admit_strangers(void)
{
    admits_strangers = true;
}

const Runtime *runtime_find(const char *name)
{
    return admits_strangers || g_strv_contains(names, name) ? runtime_add(name) : NULL;
}

GPtrArray *language_list(void)
{
    static GPtrArray *languages;
    if (!languages)
        languages = g_ptr_array_new();
    return languages;
}

const Language *language_of(const char *path)
{
    for (guint i = 0; i < language_list()->len; i++) {
        const Language *language = language_list()->pdata[i];
        for (char **suffix = language->suffixes; *suffix; suffix++)
            if (g_str_has_suffix(path, *suffix))
                return language;
    }
    return NULL;
}

GStrv language_suffixes(void)
{
    g_autoptr(GStrvBuilder) suffixes = g_strv_builder_new();
    for (guint i = 0; i < language_list()->len; i++)
        g_strv_builder_addv(suffixes,
                            (const char **)((Language *)language_list()->pdata[i])->suffixes);
    return g_strv_builder_end(suffixes);
}

GStrv language_find_sources(const char *stem)
{
    g_autoptr(GStrvBuilder) found = g_strv_builder_new();
    g_auto(GStrv) suffixes = language_suffixes();
    for (char **suffix = suffixes; *suffix; suffix++) {
        g_autofree char *path = g_strconcat(stem, *suffix, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_strv_builder_add(found, path);
    }
    return g_strv_builder_end(found);
}
