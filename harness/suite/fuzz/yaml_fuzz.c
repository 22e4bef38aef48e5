// The YAML files: expectations with their patterns, and adapters.
#include "harness/model/expectation.h"
#include "harness/suite/adapter.h"
#include "harness/suite/expectation_file.h"
#include "lib/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    runtime_admit_strangers();
    g_autofree char *path = fuzz_file("input.yaml", data, size);
    g_autoptr(GError) expectation_error = NULL;
    g_autoptr(Expectation) expectation = expectation_load(path, &expectation_error);
    fuzz_check_outcome(expectation, expectation_error);

    g_autoptr(GError) adapter_error = NULL;
    g_autoptr(Adapter) adapter = adapter_load(path, &adapter_error);
    fuzz_check_outcome(adapter, adapter_error);
    return 0;
}
