#include "harness/model/code_file.h"

#include <string.h>

typedef struct {
    uint64_t address, size;
} Range;

CodeFile *code_file_new(void)
{
    CodeFile *file = g_new0(CodeFile, 1);
    file->segments = g_array_new(FALSE, FALSE, sizeof(CodeSegment));
    file->functions =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    return file;
}

void code_file_free(CodeFile *file)
{
    if (!file)
        return;
    g_hash_table_unref(file->functions);
    g_array_unref(file->segments);
    g_free(file->path);
    g_free(file->build_id);
    g_free(file->go_id);
    g_free(file->hash);
    g_free(file);
}

static char *without_suffix(const char *name)
{
    return g_strndup(name, strcspn(name, "."));
}

static GArray *ranges_of(const CodeFile *file, const char *name)
{
    g_autofree char *bare = without_suffix(name);
    return g_hash_table_lookup(file->functions, bare);
}

void code_file_add_function(CodeFile *file, const char *symbol, uint64_t address, uint64_t size)
{
    GArray *ranges = ranges_of(file, symbol);
    if (!ranges) {
        ranges = g_array_new(FALSE, FALSE, sizeof(Range));
        g_hash_table_insert(file->functions, without_suffix(symbol), ranges);
    }
    Range range = {address, size};
    g_array_append_val(ranges, range);
}

bool code_file_has_function(const CodeFile *file, const char *name)
{
    return ranges_of(file, name) != NULL;
}

bool code_file_has_function_at(const CodeFile *file, const char *name, uint64_t address)
{
    const GArray *ranges = ranges_of(file, name);
    for (guint i = 0; ranges && i < ranges->len; i++) {
        const Range *range = &g_array_index(ranges, Range, i);
        if (address - range->address <= range->size)
            return true;
    }
    return false;
}

bool code_file_has_code_at(const CodeFile *file, uint64_t address)
{
    for (guint i = 0; i < file->segments->len; i++) {
        const CodeSegment *segment = &g_array_index(file->segments, CodeSegment, i);
        if (address - segment->address <= segment->size)
            return true;
    }
    return false;
}

bool code_file_address_of_offset(const CodeFile *file, uint64_t file_offset, uint64_t *address)
{
    for (guint i = 0; i < file->segments->len; i++) {
        const CodeSegment *segment = &g_array_index(file->segments, CodeSegment, i);
        if (file_offset - segment->file_offset <= segment->size) {
            *address = segment->address + file_offset - segment->file_offset;
            return true;
        }
    }
    return false;
}

// perf pads a short build id with zeros.
bool code_file_has_build_id(const CodeFile *file, const char *id)
{
    size_t length = file->build_id ? strlen(file->build_id) : 0;
    if (length > 0 && g_ascii_strncasecmp(id, file->build_id, length) == 0)
        return !id[length + strspn(id + length, "0")];
    return file->go_id && g_ascii_strcasecmp(id, file->go_id) == 0;
}

bool code_file_has_id(const CodeFile *file, const char *id)
{
    return code_file_has_build_id(file, id) ||
           (file->hash && g_ascii_strcasecmp(id, file->hash) == 0);
}
