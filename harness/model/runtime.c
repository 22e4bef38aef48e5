#include "harness/model/runtime.h"

const char *const runtime_names[] = {"native", "go", "python", "node", "jvm", NULL};

static const char *const controls[] = {
    "basics/one-thread", "go/control", "python/control", "node/control", "jvm/control",
};

// workloads/build-workload knows the same suffixes.
const Language languages[] = {
    {".c", RUNTIME_NATIVE, true, "CC"},      {".cc", RUNTIME_NATIVE, true, "CC"},
    {".cpp", RUNTIME_NATIVE, true, "CC"},    {".rs", RUNTIME_NATIVE, false, "FT_RUSTC"},
    {".go", RUNTIME_GO, false, "FT_GO"},     {".py", RUNTIME_PYTHON, false, "FT_PYTHON"},
    {".js", RUNTIME_NODE, false, "FT_NODE"}, {".java", RUNTIME_JVM, false, "FT_JAVAC"},
    {".sh", RUNTIME_NATIVE, false, NULL},    {0},
};

const char *runtime_control(Runtime runtime)
{
    return controls[runtime];
}

const Language *language_of(const char *path)
{
    for (const Language *language = languages; language->suffix; language++)
        if (g_str_has_suffix(path, language->suffix))
            return language;
    return NULL;
}

GStrv language_find_sources(const char *stem)
{
    g_autoptr(GStrvBuilder) found = g_strv_builder_new();
    for (const Language *language = languages; language->suffix; language++) {
        g_autofree char *path = g_strconcat(stem, language->suffix, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_strv_builder_add(found, path);
    }
    return g_strv_builder_end(found);
}
