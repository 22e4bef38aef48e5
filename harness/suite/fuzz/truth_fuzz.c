// A workload's truth.
#include "harness/suite/truth_file.h"
#include "lib/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *path = fuzz_file("input", data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(Truth) truth = truth_load(path, &error);
    fuzz_check_outcome(truth, error);
    return 0;
}
