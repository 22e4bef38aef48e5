// A workload's truth, and a profiler's baseline.
#include "harness/model/truth.h"
#include "harness/suite/baseline.h"
#include "harness/suite/truth_file.h"
#include "lib/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *path = fuzz_file("input", data, size);
    g_autoptr(GError) truth_error = NULL;
    g_autoptr(Truth) truth = truth_load(path, &truth_error);
    fuzz_check_outcome(truth, truth_error);

    g_autoptr(GError) baseline_error = NULL;
    g_autoptr(Baseline) baseline = baseline_load(path, false, (Origins){0}, &baseline_error);
    fuzz_check_outcome(baseline, baseline_error);
    return 0;
}
