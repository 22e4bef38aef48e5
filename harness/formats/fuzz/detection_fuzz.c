// Any profile: compression, encodings, the tests for each format, and gperftools' reader.
#include "harness/formats/fuzz/read_as.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    read_as(NULL, (Bytes){data, size}, NULL);
    return 0;
}
