// A Firefox profile, and after a form feed its sidecar.
#include "harness/formats/fuzz/read_as.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const uint8_t *separator = memchr(data, '\f', size);
    if (!separator) {
        read_as("firefox", (Bytes){data, size}, NULL);
        return 0;
    }
    g_autofree char *path = fuzz_file("p.syms.json", separator + 1, data + size - separator - 1);
    scan_cut_suffix(path, ".syms.json");
    read_as("firefox", (Bytes){data, separator - data}, path);
    return 0;
}
