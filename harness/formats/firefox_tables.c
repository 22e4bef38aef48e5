#include "harness/formats/firefox_tables.h"

#include <string.h>

enum {
    FRAME_LIST_BYTES = 128
};

struct FirefoxTables {
    Reader *reader;
    Sidecar *sidecar;
    json_t *libs, *categories, *strings, *frames, *functions, *resources, *sources;
    json_t *stack_frames, *stack_prefixes, *stack_prefix_offsets;
    GHashTable *resolved; // takes a row of `frames` to a GPtrArray of Frame, the innermost first
};

static json_int_t index_at(json_t *column, json_int_t row)
{
    json_t *cell = row >= 0 ? json_array_get(column, row) : NULL;
    return json_is_integer(cell) ? json_integer_value(cell) : -1;
}

// The cell of a table, as an index; -1 if it is null or absent.
static json_int_t firefox_cell(json_t *table, const char *column, json_int_t row)
{
    return index_at(json_object_get(table, column), row);
}

static json_t *find_table(json_t *root, json_t *thread, const char *name)
{
    json_t *table = json_object_get(thread, name);
    return table ? table : json_object_get(json_object_get(root, "shared"), name);
}

FirefoxTables *firefox_tables_new(Reader *reader, json_t *root, json_t *thread, Sidecar *sidecar)
{
    json_t *stacks = find_table(root, thread, "stackTable"),
           *own_libs = json_object_get(thread, "libs");
    FirefoxTables tables = {
        .reader = reader,
        .sidecar = sidecar,
        .libs = own_libs ? own_libs : json_object_get(root, "libs"),
        .categories = json_object_get(json_object_get(root, "meta"), "categories"),
        .strings = find_table(root, thread, "stringArray"),
        .frames = find_table(root, thread, "frameTable"),
        .functions = find_table(root, thread, "funcTable"),
        .resources = find_table(root, thread, "resourceTable"),
        .sources = find_table(root, thread, "sources"),
        .stack_frames = json_object_get(stacks, "frame"),
        .stack_prefixes = json_object_get(stacks, "prefix"),
        .stack_prefix_offsets = json_object_get(stacks, "prefixOffset"),
        .resolved = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
    };
    return g_memdup2(&tables, sizeof tables);
}

void firefox_tables_free(FirefoxTables *tables)
{
    if (!tables)
        return;
    g_hash_table_unref(tables->resolved);
    g_free(tables);
}

static json_t *item(json_t *array, json_int_t index)
{
    return index >= 0 ? json_array_get(array, index) : NULL;
}

static const char *text_of(json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

// "" for a frame that has none of its own, and so has its caller's.
static const char *category_of_frame(const FirefoxTables *tables, json_int_t row)
{
    const char *name =
        text_of(item(tables->categories, firefox_cell(tables->frames, "category", row)), "name");
    return name ? name : "";
}

static bool is_kernel_category(const char *name)
{
    return g_ascii_strcasecmp(name, "kernel") == 0;
}

static json_t *lib_of_frame(const FirefoxTables *tables, json_int_t row, json_int_t function)
{
    if (json_object_get(tables->frames, "lib"))
        return item(tables->libs, firefox_cell(tables->frames, "lib", row));
    json_int_t resource = firefox_cell(tables->functions, "resource", function);
    return item(tables->libs, firefox_cell(tables->resources, "lib", resource));
}

static const char *function_string(const FirefoxTables *tables, const char *column, json_int_t row)
{
    return json_string_value(item(tables->strings, firefox_cell(tables->functions, column, row)));
}

// Newer versions, such as `samply --presymbolicate` writes, keep the files in a table of their own.
static const char *file_of_function(const FirefoxTables *tables, json_int_t function)
{
    if (!tables->sources)
        return function_string(tables, "fileName", function);
    json_int_t source = firefox_cell(tables->functions, "source", function);
    return json_string_value(
        item(tables->strings, firefox_cell(tables->sources, "filename", source)));
}

static bool resolve_frame(FirefoxTables *tables, json_int_t row, GPtrArray *frames)
{
    json_int_t function = firefox_cell(tables->frames, "func", row);
    json_t *lib = lib_of_frame(tables, row, function);
    Module module = {
        .path = text_of(lib, text_of(lib, "path") ? "path" : "name"),
        .build_id = text_of(lib, "codeId"),
    };
    Frame frame = {
        .function = function_string(tables, "name", function),
        .file = file_of_function(tables, function),
        .address = MAX(firefox_cell(tables->frames, "address", row), 0),
        .line = MAX(firefox_cell(tables->frames, "line", row), 0),
        .flags = (firefox_cell(tables->frames, "inlineDepth", row) > 0 ? FRAME_INLINED : 0) |
                 (is_kernel_category(category_of_frame(tables, row)) ? FRAME_KERNEL : 0),
    };
    if (!frame.function)
        return reader_fail(tables->reader, "frame %lld leads to no function with a name", row);
    if (module.path && !(frame.module = reader_module(tables->reader, &module)))
        return false;
    bool is_named = !g_str_has_prefix(frame.function, "0x");
    return reader_spend(tables->reader, FRAME_LIST_BYTES) &&
           sidecar_name(tables->sidecar, is_named ? NULL : lib, &frame, frames);
}

static bool push_frame(FirefoxTables *tables, json_int_t row)
{
    GPtrArray *frames = g_hash_table_lookup(tables->resolved, GSIZE_TO_POINTER(row));
    if (!frames) {
        frames = g_ptr_array_new();
        g_hash_table_insert(tables->resolved, GSIZE_TO_POINTER(row), frames);
        if (!resolve_frame(tables, row, frames))
            return false;
    }
    return reader_push_all(tables->reader, (const Frame **)frames->pdata, frames->len);
}

// The caller's stack, or -1 at the root.
static bool find_parent(FirefoxTables *tables, json_int_t stack, json_int_t *parent)
{
    json_t *column =
        tables->stack_prefix_offsets ? tables->stack_prefix_offsets : tables->stack_prefixes;
    json_int_t cell = index_at(column, stack);
    *parent = !tables->stack_prefix_offsets ? cell : cell > 0 ? stack - cell : -1;
    return (item(column, stack) && !(tables->stack_prefix_offsets && cell > stack)) ||
           reader_fail(tables->reader, "stack %lld has no valid prefix", stack);
}

static bool mark_as_kernel(Reader *reader, guint start, guint end)
{
    for (guint i = start; i < end; i++) {
        Frame marked = *(const Frame *)reader->frames->pdata[i];
        marked.flags |= FRAME_KERNEL;
        if (!(reader->frames->pdata[i] = (gpointer)reader_frame(reader, &marked)))
            return false;
    }
    return true;
}

bool firefox_tables_push_stack(FirefoxTables *tables, json_int_t stack)
{
    Reader *reader = tables->reader;
    guint heirs = 0; // the frames from here on wait for a caller with a category
    for (size_t depth = 0; stack >= 0; depth++) {
        json_int_t frame = index_at(tables->stack_frames, stack);
        if (frame < 0)
            return reader_fail(reader, "stack %lld is not in the stackTable", stack);
        if (depth == json_array_size(tables->stack_frames))
            return reader_fail(reader, "stack %lld is among its own callers", stack);
        const char *category = category_of_frame(tables, frame);
        if ((is_kernel_category(category) && !mark_as_kernel(reader, heirs, reader->frames->len)) ||
            !push_frame(tables, frame) || !find_parent(tables, stack, &stack))
            return false;
        heirs = *category ? reader->frames->len : heirs;
    }
    return true;
}

const char *firefox_tables_category(FirefoxTables *tables, json_int_t stack)
{
    for (size_t left = json_array_size(tables->stack_frames); left > 0; left--) {
        json_int_t frame = index_at(tables->stack_frames, stack);
        const char *category = category_of_frame(tables, frame);
        if (frame < 0 || *category || !find_parent(tables, stack, &stack))
            return category;
    }
    return "";
}
