#include "harness/formats/samply_sidecar.h"

#include "harness/formats/json.h"
#include "lib/input/compression.h"
#include "lib/input/encoding.h"

#include <string.h>

enum {
    ADDRESS_ENTRY_BYTES = 64
};

struct Sidecar {
    Reader *reader;
    json_t *root, *strings;
    GHashTable *libraries; // takes a key_of() to a table, which takes an address to its symbol
};

// samply swaps the last extension: "p.json" has "p.syms.json", "p.json.gz" has "p.json.syms.json".
static char *sidecar_path(const char *path)
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    int length = dot && dot > name ? dot - path : (int)strlen(path);
    return g_strdup_printf("%.*s.syms.json", length, path);
}

// The ways to match a library, the surest first: copies of a file share its code id.
typedef enum {
    BY_BOTH,
    BY_CODE_ID,
    BY_DEBUG_NAME,
    MATCH_COUNT,
} Match;

// NULL if the library lacks what this way of matching needs.
static char *key_of(Match match, json_t *code_id, json_t *debug_name)
{
    const char *id = match == BY_DEBUG_NAME ? "" : json_string_value(code_id);
    const char *name = match == BY_CODE_ID ? "" : json_string_value(debug_name);
    return id && name ? g_strconcat(id, "/", name, NULL) : NULL;
}

// Entries with the same key share one table.
static bool index_library(Sidecar *sidecar, json_t *library, Match match)
{
    g_autofree char *key =
        key_of(match, json_object_get(library, "code_id"), json_object_get(library, "debug_name"));
    if (!key)
        return true;
    GHashTable *table = g_hash_table_lookup(sidecar->libraries, key);
    if (!table) {
        table = g_hash_table_new(NULL, NULL);
        g_hash_table_insert(sidecar->libraries, g_steal_pointer(&key), table);
    }

    json_t *symbols = json_object_get(library, "symbol_table");
    json_t *addresses = json_object_get(library, "known_addresses"), *pair;
    if (!reader_spend(sidecar->reader, (8 + json_array_size(addresses)) * ADDRESS_ENTRY_BYTES))
        return false;
    size_t index;
    json_array_foreach (addresses, index, pair) {
        json_t *symbol = json_array_get(symbols, json_integer_value(json_array_get(pair, 1)));
        if (!symbol)
            return reader_fail(sidecar->reader, "an address in the sidecar has no symbol");
        g_hash_table_insert(table, GSIZE_TO_POINTER(json_integer_value(json_array_get(pair, 0))),
                            symbol);
    }
    return true;
}

static bool load(Sidecar *sidecar, const char *path)
{
    Reader *reader = sidecar->reader;
    g_autoptr(Input) input = input_open(path, &reader->error);
    if (!input)
        return false;
    input = encoding_normalize(compression_unwrap(input));
    sidecar->root = json_read(reader, input, LIMIT_WHOLE_BYTES);
    if (!sidecar->root)
        return false;
    sidecar->strings = json_object_get(sidecar->root, "string_table");
    json_t *libraries = json_object_get(sidecar->root, "data"), *library;
    if (!json_is_array(sidecar->strings) || !json_is_array(libraries))
        return error_input(&reader->error, "%s: no \"string_table\" and \"data\"", path);
    size_t index;
    json_array_foreach (libraries, index, library)
        for (Match match = 0; match < MATCH_COUNT; match++)
            if (!index_library(sidecar, library, match))
                return false;
    return true;
}

Sidecar *sidecar_open(Reader *reader)
{
    Sidecar *sidecar = g_new(Sidecar, 1);
    *sidecar = (Sidecar){
        .reader = reader,
        .libraries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                           (GDestroyNotify)g_hash_table_unref),
    };
    g_autofree char *path = reader->path ? sidecar_path(reader->path) : NULL;
    if (!path || !g_file_test(path, G_FILE_TEST_IS_REGULAR) || load(sidecar, path))
        return sidecar;
    sidecar_free(sidecar);
    return NULL;
}

void sidecar_free(Sidecar *sidecar)
{
    if (!sidecar)
        return;
    g_hash_table_unref(sidecar->libraries);
    json_decref(sidecar->root);
    g_free(sidecar);
}

static json_t *find_symbol(const Sidecar *sidecar, json_t *lib, uint64_t address)
{
    for (Match match = 0; match < MATCH_COUNT; match++) {
        g_autofree char *key =
            key_of(match, json_object_get(lib, "codeId"), json_object_get(lib, "debugName"));
        GHashTable *table = key ? g_hash_table_lookup(sidecar->libraries, key) : NULL;
        if (table)
            return g_hash_table_lookup(table, GSIZE_TO_POINTER(address));
    }
    return NULL;
}

// String 0 is samply's stand-in for a name that it does not have.
static const char *get_string(const Sidecar *sidecar, json_t *object, const char *key)
{
    json_t *index = json_object_get(object, key);
    const char *text =
        json_string_value(json_array_get(sidecar->strings, json_integer_value(index)));
    return json_is_integer(index) && g_strcmp0(text, "UNKNOWN") != 0 ? text : NULL;
}

bool sidecar_name(Sidecar *sidecar, json_t *lib, const Frame *frame, GPtrArray *frames)
{
    json_t *symbol = find_symbol(sidecar, lib, frame->address);
    json_t *calls = json_object_get(symbol, "frames");
    size_t depth = MAX(json_array_size(calls), 1);
    for (size_t i = 0; i < depth; i++) {
        json_t *call = json_array_get(calls, i);
        Frame named = *frame;
        named.flags |= i + 1 < depth ? FRAME_INLINED : 0;
        if (symbol) {
            named.function = get_string(sidecar, call, "function");
            named.file = get_string(sidecar, call, "file");
            named.line = json_integer_value(json_object_get(call, "line"));
            if (!named.function && i + 1 == depth)
                named.function = get_string(sidecar, symbol, "symbol");
        }
        const Frame *stored = reader_frame(sidecar->reader, &named);
        if (!stored)
            return false;
        g_ptr_array_add(frames, (gpointer)stored);
    }
    return true;
}
