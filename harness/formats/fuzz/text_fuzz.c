// The readers that go by lines.
#include "harness/formats/fuzz/read_as.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    read_as("folded", (Bytes){data, size}, NULL);
    read_as("perf-script", (Bytes){data, size}, NULL);
    read_as("bpftrace", (Bytes){data, size}, NULL);
    read_as("gprofng", (Bytes){data, size}, NULL);
    return 0;
}
