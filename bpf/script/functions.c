#include "bpf/script/functions.h"

#include "bpf/script/python_lines.h"

#include <string.h>

typedef struct {
    uint64_t id;             // first, because a function is its own key
    const char *name, *file; // interned
    uint32_t first_line;
    enum line_table_form line_table_form;
    GByteArray *line_table;
    GHashTable *locations; // by offset
} Function;

struct ScriptFunctions {
    Namer *namer;
    GHashTable *by_id;
};

static void function_free(gpointer data)
{
    Function *function = data;
    g_byte_array_unref(function->line_table);
    g_hash_table_unref(function->locations);
    g_free(function);
}

ScriptFunctions *script_functions_new(Namer *namer)
{
    ScriptFunctions *functions = g_new(ScriptFunctions, 1);
    *functions = (ScriptFunctions){
        namer, g_hash_table_new_full(g_int64_hash, g_int64_equal, function_free, NULL)};
    return functions;
}

void script_functions_free(ScriptFunctions *functions)
{
    g_hash_table_unref(functions->by_id);
    g_free(functions);
}

// Each character is a code point of 1, 2 or 4 bytes.
static const char *intern_text(struct script_text text, const uint8_t *bytes)
{
    g_autoptr(GString) utf8 = g_string_new(text.is_cut ? "..." : NULL);
    size_t size = MIN(text.size, SCRIPT_TEXT_SIZE);
    bool has_width = text.width > 0 && text.width <= sizeof(gunichar);
    for (size_t at = 0; has_width && at + text.width <= size; at += text.width) {
        gunichar character = 0;
        memcpy(&character, bytes + at, text.width);
        g_string_append_unichar(utf8,
                                character && g_unichar_validate(character) ? character : 0xfffd);
    }
    return utf8->len > 0 ? g_intern_string(utf8->str) : NULL;
}

void script_functions_add(ScriptFunctions *functions, const struct script_code_record *record)
{
    Function *function = g_hash_table_lookup(functions->by_id, &record->id);
    if (!function) {
        function = g_new(Function, 1);
        *function = (Function){record->id,
                               intern_text(record->name, record->name_bytes),
                               intern_text(record->file, record->file_bytes),
                               record->first_line,
                               record->line_table_form,
                               g_byte_array_new(),
                               g_hash_table_new(NULL, NULL)};
        g_hash_table_add(functions->by_id, function);
    }
    // Two processors may send one function at once.
    if (function->line_table->len == (uint64_t)record->part * LINE_TABLE_PART_SIZE)
        g_byte_array_append(function->line_table, record->line_table,
                            MIN(record->part_size, LINE_TABLE_PART_SIZE));
}

const Location *script_functions_locate(ScriptFunctions *functions,
                                        const struct script_frame *frame)
{
    Function *function = g_hash_table_lookup(functions->by_id, &frame->code);
    if (!function)
        return NULL;
    const Location *known =
        g_hash_table_lookup(function->locations, GINT_TO_POINTER(frame->offset));
    if (known)
        return known;
    Location location = {
        .is_script = true,
        .function = function->name,
        .source_file = function->file,
        .line = python_line(function->line_table_form, function->line_table->data,
                            function->line_table->len, function->first_line, frame->offset),
    };
    known = namer_add(functions->namer, &location);
    g_hash_table_insert(function->locations, GINT_TO_POINTER(frame->offset), (gpointer)known);
    return known;
}
