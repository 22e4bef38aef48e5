#include "bpf/process/live_code.h"

#include "bpf/process/frame_registry.h"
#include "bpf/unwind/cfi.h"
#include "bpf/unwind/loose_cfi.h"

enum {
    TRUSTED_US = 2 * 1000 * 1000, // a JIT puts new code where old code was
    MOST_FACTS = 1 << 17,
    // The registry is read again for each new address, unless that would take over 1% of our time.
    REST_PER_US_OF_READING = 100,
};

typedef struct {
    CodeFacts facts;
    int64_t read_us;
} KnownFacts;

struct LiveCode {
    GHashTable *facts[2];          // by address, for each value of is_return_address
    GHashTable *tables_by_address; // to a LooseCfi, or to NULL if none covers it
    GPtrArray *tables;             // of LooseCfi
    int64_t tables_read_us, next_reading_us;
    Rule rule;
};

LiveCode *live_code_new(void)
{
    LiveCode *code = g_new0(LiveCode, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(code->facts); i++)
        code->facts[i] = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    code->tables_by_address = g_hash_table_new(NULL, NULL);
    code->tables = g_ptr_array_new_with_free_func((GDestroyNotify)loose_cfi_free);
    return code;
}

void live_code_free(LiveCode *code)
{
    if (!code)
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(code->facts); i++)
        g_hash_table_unref(code->facts[i]);
    g_hash_table_unref(code->tables_by_address);
    g_ptr_array_unref(code->tables);
    g_free(code);
}

static bool read_memory(void *thread, uint64_t address, uint8_t *bytes, size_t size)
{
    return procfs_read_memory(((const LiveThread *)thread)->tid, address, bytes, size);
}

static CodeFacts read_facts(const LiveThread *thread, uint64_t address, bool is_return_address)
{
    const Mapping *mapping = address_space_find(thread->space, address - is_return_address);
    if (!mapping)
        return (CodeFacts){0};
    CodeSource source = {read_memory, (void *)thread, mapping->start, mapping->end, false};
    // A JIT's heap grows, and changes its protection, in pieces.
    for (const Mapping *below; address - source.low < UINT16_MAX &&
                               (below = address_space_find(thread->space, source.low - 1)) &&
                               !below->file;)
        source.low = below->start;
    source.low_is_start =
        thread->names &&
        generated_code_start(thread->names, address - is_return_address, &source.low);
    return code_facts_find(thread->arch, &source, address);
}

CodeFacts live_code_facts(LiveCode *code, const LiveThread *thread, uint64_t address,
                          bool is_return_address)
{
    GHashTable *table = code->facts[is_return_address];
    KnownFacts *known = g_hash_table_lookup(table, GSIZE_TO_POINTER(address));
    int64_t now_us = g_get_monotonic_time();
    if (known && now_us - known->read_us < TRUSTED_US)
        return known->facts;
    if (!known) {
        if (g_hash_table_size(table) >= MOST_FACTS)
            g_hash_table_remove_all(table);
        g_hash_table_insert(table, GSIZE_TO_POINTER(address), known = g_new0(KnownFacts, 1));
    }
    CodeFacts fresh = read_facts(thread, address, is_return_address);
    *known = (KnownFacts){fresh.is_known ? fresh : known->facts, now_us};
    return known->facts;
}

static GArray *find_roots(const AddressSpace *space)
{
    GArray *roots = g_array_new(FALSE, FALSE, sizeof(AddressRange));
    for (const Mapping *mapping = NULL; (mapping = address_space_next(space, mapping));) {
        const GArray *own = mapping->file ? cached_file_registry_roots(mapping->file) : NULL;
        for (guint i = 0; own && i < own->len; i++) {
            uint64_t bias = mapping_bias(mapping);
            AddressRange range = g_array_index(own, AddressRange, i);
            g_array_append_vals(roots, &(AddressRange){range.start + bias, range.end + bias}, 1);
        }
    }
    return roots;
}

// A process that has gone shows no tables, and then the old ones must stay.
static void read_tables(LiveCode *code, const LiveThread *thread)
{
    g_autoptr(GArray) roots = find_roots(thread->space);
    int64_t start_us = g_get_monotonic_time();
    g_autoptr(GArray) found = frame_registry_read(thread->tid, roots);
    if (found->len > 0) {
        g_hash_table_remove_all(code->tables_by_address);
        g_ptr_array_set_size(code->tables, 0);
    }
    for (guint i = 0; i < found->len; i++) {
        const RegisteredTable *table = &g_array_index(found, RegisteredTable, i);
        g_ptr_array_add(code->tables,
                        loose_cfi_new(thread->arch, g_bytes_get_data(table->bytes, NULL),
                                      g_bytes_get_size(table->bytes), table->address));
    }
    code->tables_read_us = g_get_monotonic_time();
    code->next_reading_us =
        code->tables_read_us + REST_PER_US_OF_READING * (code->tables_read_us - start_us + 1);
}

static LooseCfi *search_tables(LiveCode *code, const Arch *arch, uint64_t address)
{
    for (guint i = 0; i < code->tables->len; i++)
        if (cfi_rule(loose_cfi_get(code->tables->pdata[i]), arch, address, &code->rule))
            return code->tables->pdata[i];
    return NULL;
}

const Rule *live_code_rule(LiveCode *code, const LiveThread *thread, uint64_t address)
{
    int64_t now_us = g_get_monotonic_time();
    gpointer cfi = NULL;
    bool is_known = g_hash_table_lookup_extended(code->tables_by_address, GSIZE_TO_POINTER(address),
                                                 NULL, &cfi);
    if (!is_known)
        cfi = search_tables(code, thread->arch, address);
    bool wants_news = (!is_known && !cfi) || now_us - code->tables_read_us >= TRUSTED_US;
    if (wants_news && now_us >= code->next_reading_us && thread->arch->word_size == 8) {
        read_tables(code, thread);
        cfi = search_tables(code, thread->arch, address);
        wants_news = false;
    }
    if (g_hash_table_size(code->tables_by_address) >= MOST_FACTS)
        g_hash_table_remove_all(code->tables_by_address);
    if (!wants_news)
        g_hash_table_insert(code->tables_by_address, GSIZE_TO_POINTER(address), cfi);
    return cfi_rule(loose_cfi_get(cfi), thread->arch, address, &code->rule) ? &code->rule : NULL;
}
