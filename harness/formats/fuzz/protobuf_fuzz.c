// The readers of protocol buffers, and of OTLP's JSON.
#include "harness/formats/fuzz/read_as.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    read_as("pprof", (Bytes){data, size}, NULL);
    read_as("otlp", (Bytes){data, size}, NULL);
    read_as("otlp-1.8", (Bytes){data, size}, NULL);
    return 0;
}
