#include "bpf/process/address_space.h"

#include <string.h>
#include <unistd.h>

#define ANONYMOUS_PATH "[anon]"

struct AddressSpace {
    GArray *mappings; // of Mapping, in order, none overlapping
};

static void mapping_clear(gpointer data)
{
    Mapping *mapping = data;
    cached_file_unref(mapping->file);
    g_hash_table_unref(mapping->locations);
}

static Mapping mapping_part(const Mapping *whole, uint64_t start, uint64_t end)
{
    Mapping part = *whole;
    part.start = start;
    part.end = end;
    part.offset += start - whole->start;
    cached_file_ref(part.file);
    g_hash_table_ref(part.locations);
    return part;
}

static Mapping *mapping_at(const AddressSpace *space, guint index)
{
    return &g_array_index(space->mappings, Mapping, index);
}

AddressSpace *address_space_new(void)
{
    AddressSpace *space = g_new(AddressSpace, 1);
    space->mappings = g_array_new(FALSE, FALSE, sizeof(Mapping));
    g_array_set_clear_func(space->mappings, mapping_clear);
    return space;
}

AddressSpace *address_space_copy(const AddressSpace *space)
{
    AddressSpace *copy = address_space_new();
    for (guint i = 0; i < space->mappings->len; i++) {
        const Mapping *original = mapping_at(space, i);
        Mapping mapping = mapping_part(original, original->start, original->end);
        mapping.was_used = false;
        g_array_append_val(copy->mappings, mapping);
    }
    return copy;
}

void address_space_free(AddressSpace *space)
{
    if (!space)
        return;
    g_array_unref(space->mappings);
    g_free(space);
}

static guint first_ending_after(const AddressSpace *space, uint64_t address)
{
    guint low = 0, high = space->mappings->len;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (mapping_at(space, middle)->end <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Mapping *address_space_find(const AddressSpace *space, uint64_t address)
{
    guint index = first_ending_after(space, address);
    bool found = index < space->mappings->len && mapping_at(space, index)->start <= address;
    return found ? mapping_at(space, index) : NULL;
}

const Mapping *address_space_next(const AddressSpace *space, const Mapping *mapping)
{
    guint index = mapping ? first_ending_after(space, mapping->end) : 0;
    return index < space->mappings->len ? mapping_at(space, index) : NULL;
}

uint64_t mapping_bias(const Mapping *mapping)
{
    return mapping->start -
           runtime_file_address_of(cached_file_runtime(mapping->file), mapping->offset);
}

// Makes `address` a border between mappings. Returns the index of the first one beyond it.
static guint split_at(AddressSpace *space, uint64_t address)
{
    guint index = first_ending_after(space, address);
    if (index == space->mappings->len || mapping_at(space, index)->start >= address)
        return index;
    Mapping *lower = mapping_at(space, index);
    Mapping upper = mapping_part(lower, address, lower->end);
    lower->end = address;
    g_array_insert_val(space->mappings, index + 1, upper);
    return index + 1;
}

static const char *intern_path(const char *path)
{
    static const char deleted[] = " (deleted)";
    if (!*path || strcmp(path, "//anon") == 0)
        return g_intern_static_string(ANONYMOUS_PATH);
    size_t suffix_length = g_str_has_suffix(path, deleted) ? strlen(deleted) : 0;
    g_autofree char *plain = g_strndup(path, strlen(path) - suffix_length);
    return g_intern_string(plain);
}

Mapping *address_space_map(AddressSpace *space, const Region *region, CachedFile *file)
{
    guint first = split_at(space, region->start), end = split_at(space, region->end);
    const Mapping *old = first < end ? mapping_at(space, first) : NULL;
    Mapping mapping = {
        .start = region->start,
        .end = region->end,
        .offset = region->file.inode ? region->offset : 0,
        .path = intern_path(region->path),
        .file = file,
    };

    if (!file && region_is_anonymous(region) && old && old->file && old->start == region->start) {
        mapping.offset = old->offset;
        mapping.path = old->path;
        mapping.file = cached_file_ref(old->file);
        mapping.may_be_copy = true;
    }
    // A JIT changes its code's protection again and again; that must not multiply its locations.
    bool is_same_code = old && old->start == mapping.start && old->path == mapping.path &&
                        old->file == mapping.file && old->offset == mapping.offset &&
                        !old->may_be_copy && !mapping.may_be_copy;
    mapping.locations =
        is_same_code ? g_hash_table_ref(old->locations) : g_hash_table_new(NULL, NULL);
    g_array_remove_range(space->mappings, first, end - first);
    g_array_insert_val(space->mappings, first, mapping);
    return mapping_at(space, first);
}

static bool holds_file_at(const Mapping *mapping, const void *code, size_t size, uint64_t offset)
{
    g_autofree void *original = g_malloc(size);
    return cached_file_read(mapping->file, offset, original, size) &&
           memcmp(code, original, size) == 0;
}

void mapping_settle_copy(Mapping *mapping, pid_t tid)
{
    uint8_t code[4096];
    mapping->may_be_copy = false;
    if (procfs_read_memory(tid, mapping->start, code, sizeof code)) {
        if (holds_file_at(mapping, code, sizeof code, mapping->offset))
            return;
        // The offset may be a guess from the segment before, and lld lets the two share a page.
        mapping->offset -= getpagesize();
        if (holds_file_at(mapping, code, sizeof code, mapping->offset))
            return;
    }
    g_clear_pointer(&mapping->file, cached_file_unref);
    g_hash_table_unref(mapping->locations);
    mapping->locations = g_hash_table_new(NULL, NULL);
    mapping->path = g_intern_static_string(ANONYMOUS_PATH);
    mapping->offset = 0;
}
