#include "harness/formats/fuzz/read_as.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    read_as("cpuprofile", (Bytes){data, size}, NULL);
    read_as("speedscope", (Bytes){data, size}, NULL);
    return 0;
}
