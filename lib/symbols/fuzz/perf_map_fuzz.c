// The map file of a JIT.
#include "lib/fuzz/fuzz.h"
#include "lib/symbols/perf_map.h"

#include <string.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const uint64_t addresses[] = {0, 0x1000, 0x1010, 0x2000, UINT64_MAX};
    g_autofree char *path = fuzz_file("perf.map", data, size);
    g_autoptr(PerfMap) map = perf_map_new(path, geteuid(), 0);
    for (size_t i = 0; i < G_N_ELEMENTS(addresses); i++) {
        const char *name = code_names_find(perf_map_read(map), addresses[i], UINT64_MAX, NULL);
        g_assert(!name || !strchr(name, '\n'));
    }
    return 0;
}
