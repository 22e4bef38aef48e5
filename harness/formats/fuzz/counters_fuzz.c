// Counters as JSON and as Prometheus text. A first comment doubles as a key of the name map.
#include "harness/formats/readers.h"
#include "lib/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *key = bytes_take_line(&(Bytes){data, size});
    g_autoptr(GHashTable) name_map = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(name_map, "errors{reason=\"deep\"}", "unwind.truncated");
    if (key && key[0] == '#')
        g_hash_table_insert(name_map, key + 1, "proc.parse_usec_max");

    g_autoptr(GError) error = NULL;
    g_autoptr(Counters) counters = formats_read_counters_from(
        input_from_bytes("input", (Bytes){data, size}), name_map, &error);
    fuzz_check_outcome(counters, error);
    return 0;
}
