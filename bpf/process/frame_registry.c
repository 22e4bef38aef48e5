#include "bpf/process/frame_registry.h"

#include "bpf/process/procfs.h"
#include "lib/symbols/sections.h"

enum {
    MOST_ROOT_BYTES = 2048,
    MOST_OBJECTS = 1 << 16,
    MOST_TABLE_BYTES = 16 << 20,
    DEEPEST_TREE = 8,
    LOWEST_ADDRESS = 1 << 16,
};

// libgcc's record of one registration. Up to version 12 they form two lists.
typedef struct {
    uint64_t first_pc, text_base, data_base;
    uint64_t table; // once it is sorted, a vector that starts with the table's address
    uint64_t flags, next;
} Object;

enum {
    OBJECT_IS_SORTED = 1,
    OBJECT_IS_ARRAY = 2
};

// From version 13 on they hang in a B-tree.
typedef struct {
    uint64_t lock;
    uint32_t count, is_leaf;
    uint64_t words[30]; // in a leaf, (base, size, object); else (separator, child)
} TreeNode;

typedef struct {
    pid_t tid;
    GHashTable *seen; // a set of addresses
    GArray *tables;
} Search;

void frame_registry_find_roots(Elf *elf, GArray *roots)
{
    static const char *const names[] = {"unseen_objects", "seen_objects", "registered_frames"};
    uint64_t address;
    Section variables;
    // The shared libgcc is stripped, but has few variables.
    if (section_find_symbol(elf, SHT_DYNSYM, "__register_frame_info", &address) &&
        section_with_name(elf, ".bss", &variables) && variables.header.sh_size <= MOST_ROOT_BYTES) {
        AddressRange all = {variables.header.sh_addr,
                            variables.header.sh_addr + variables.header.sh_size};
        g_array_append_val(roots, all);
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (section_find_symbol(elf, SHT_SYMTAB, names[i], &address))
            g_array_append_vals(roots, &(AddressRange){address, address + sizeof address}, 1);
}

static bool read_at(const Search *search, uint64_t address, void *into, size_t size)
{
    return address >= LOWEST_ADDRESS && procfs_read_memory(search->tid, address, into, size);
}

// 0 unless it starts with a CIE, each FDE refers back into it, and it has an end mark.
static uint64_t measure_table(const Search *search, uint64_t table)
{
    uint32_t entry[2]; // its length, and the distance back to its CIE
    for (uint64_t size = 0; size < MOST_TABLE_BYTES; size += sizeof *entry + entry[0]) {
        if (!read_at(search, table + size, entry, sizeof *entry))
            return 0;
        if (entry[0] == 0)
            return size > 0 ? size + sizeof *entry : 0;
        if (!read_at(search, table + size, entry, sizeof entry) || entry[1] > size + sizeof *entry)
            return 0;
    }
    return 0;
}

// Returns the next object in its list, or 0.
static uint64_t take_object(Search *search, uint64_t address)
{
    Object object;
    if (g_hash_table_size(search->seen) >= MOST_OBJECTS ||
        !read_at(search, address, &object, sizeof object) ||
        !g_hash_table_add(search->seen, GSIZE_TO_POINTER(address)) ||
        ((object.flags & OBJECT_IS_SORTED) &&
         !read_at(search, object.table, &object.table, sizeof object.table)))
        return 0;
    uint64_t size = object.flags & OBJECT_IS_ARRAY ? 0 : measure_table(search, object.table);
    g_autofree void *bytes = g_malloc(size);
    if (size > 0 && read_at(search, object.table, bytes, size))
        g_array_append_vals(search->tables,
                            &(RegisteredTable){object.table, g_bytes_new(bytes, size)}, 1);
    return size > 0 || (object.flags & OBJECT_IS_ARRAY) ? object.next : 0;
}

static void take_tree(Search *search, uint64_t address, int depth)
{
    TreeNode node;
    if (depth > DEEPEST_TREE || !read_at(search, address, &node, sizeof node) || node.is_leaf > 1 ||
        !g_hash_table_add(search->seen, GSIZE_TO_POINTER(address + 1)))
        return;
    size_t width = node.is_leaf ? 3 : 2;
    for (size_t i = 1; i <= node.count && node.count <= G_N_ELEMENTS(node.words) / width; i++) {
        if (node.is_leaf)
            take_object(search, node.words[i * width - 1]);
        else
            take_tree(search, node.words[i * width - 1], depth + 1);
    }
}

static void table_clear(gpointer table)
{
    g_bytes_unref(((RegisteredTable *)table)->bytes);
}

GArray *frame_registry_read(pid_t tid, const GArray *roots)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Search search = {tid, seen, g_array_new(FALSE, FALSE, sizeof(RegisteredTable))};
    g_array_set_clear_func(search.tables, table_clear);
    for (guint i = 0; i < roots->len; i++) {
        AddressRange range = g_array_index(roots, AddressRange, i);
        uint64_t words[MOST_ROOT_BYTES / sizeof(uint64_t)],
            size = MIN(range.end - range.start, sizeof words);
        bool is_read = read_at(&search, range.start, words, size);
        for (size_t j = 0; is_read && j < size / sizeof *words; j++) {
            take_tree(&search, words[j], 0);
            for (uint64_t object = words[j]; object;)
                object = take_object(&search, object);
        }
    }
    return search.tables;
}
