// The reader of one-collect's files.
#include "harness/formats/fuzz/read_as.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    read_as("nettrace", (Bytes){data, size}, NULL);
    return 0;
}
