// A profiler's baseline, in either form, and as it is written again.
#include "harness/baseline/content.h"
#include "lib/fuzz/fuzz.h"

static Baseline *load(const void *data, size_t size, GError **error)
{
    static Suite suite;
    if (!suite.cases)
        suite.cases = g_ptr_array_new();
    static const char three[] = "[1]\n[2]\n[3]\n";
    g_autofree char *revisions = fuzz_file("revisions", (const uint8_t *)three, sizeof three - 1);
    g_autofree char *path = fuzz_file("input", data, size);
    return baseline_load(path, false, &suite, revisions, error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Baseline) baseline = load(data, size, &error);
    fuzz_check_outcome(baseline, error);
    if (baseline) {
        g_autoptr(GString) text = content_render(baseline->content);
        g_autoptr(Baseline) again = load(text->str, text->len, &error);
        fuzz_check_outcome(again, error);
    }
    return 0;
}
