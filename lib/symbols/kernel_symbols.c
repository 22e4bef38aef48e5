#include "lib/symbols/kernel_symbols.h"

#include "lib/symbols/names.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The list gives no sizes. Outside the kernel's own text, where there are gaps, a function is
// taken to end at the next one if that is this near, and else with its page.
enum {
    LONGEST_MODULE_FUNCTION = 1 << 16,
    PAGE_BYTES = 4096,
};

typedef struct {
    uint64_t address;
    const char *name; // NULL where code ends
} Entry;

struct KernelSymbols {
    FILE *file;      // NULL once all is read
    GArray *core;    // which the kernel lists first, and in order
    GArray *modules; // and BPF programs; sorted once all is read
    GStringChunk *names;
    char buffer[PAGE_BYTES];
};

KernelSymbols *kernel_symbols_new(const char *path)
{
    KernelSymbols *symbols = g_new(KernelSymbols, 1);
    *symbols = (KernelSymbols){
        .file = fopen(path, "re"),
        .core = g_array_new(false, false, sizeof(Entry)),
        .modules = g_array_new(false, false, sizeof(Entry)),
        .names = g_string_chunk_new(1 << 16),
    };
    // The default buffer for /proc is a quarter of what the kernel gives in one read.
    if (symbols->file)
        setvbuf(symbols->file, symbols->buffer, _IOFBF, sizeof symbols->buffer);
    return symbols;
}

void kernel_symbols_free(KernelSymbols *symbols)
{
    if (!symbols)
        return;
    g_clear_pointer(&symbols->file, fclose);
    g_array_unref(symbols->core);
    g_array_unref(symbols->modules);
    g_string_chunk_free(symbols->names);
    g_free(symbols);
}

static Entry *last_entry(GArray *entries)
{
    return entries->len ? &g_array_index(entries, Entry, entries->len - 1) : NULL;
}

static void add_entry(GArray *entries, Entry entry)
{
    Entry *last = last_entry(entries);
    if (!last || last->address != entry.address)
        g_array_append_val(entries, entry);
    else if (entry.name && (!last->name || name_compare_aliases(entry.name, last->name) < 0))
        *last = entry;
}

// "ADDRESS TYPE NAME", and "\t[MODULE]" outside the core.
static void read_line(KernelSymbols *symbols, char *line)
{
    Entry entry = {0};
    for (int digit; (digit = g_ascii_xdigit_value(*line)) >= 0; line++)
        entry.address = entry.address << 4 | digit;
    if (!entry.address || line[0] != ' ' || !line[1] || line[2] != ' ')
        return;
    char type = g_ascii_tolower(line[1]), *name = line + 3;
    size_t length = strcspn(name, "\t\n");
    bool in_module = name[length] == '\t';
    name[length] = '\0';
    if (type == 'a' || name[0] == '$')
        return;
    if ((type == 't' || type == 'w') && strcmp(name, "_etext") != 0 &&
        strcmp(name, "_einittext") != 0)
        entry.name = g_string_chunk_insert_len(symbols->names, name, length);
    add_entry(in_module ? symbols->modules : symbols->core, entry);
}

static int compare_entries(const void *first, const void *second)
{
    const Entry *a = first, *b = second;
    return (a->address > b->address) - (a->address < b->address);
}

static bool core_reaches(KernelSymbols *symbols, uint64_t address)
{
    const Entry *last = last_entry(symbols->core);
    return last && last->address > address &&
           g_array_index(symbols->core, Entry, 0).address <= address;
}

static void read_until(KernelSymbols *symbols, uint64_t address)
{
    char line[1024]; // twice the kernel's limit on a name
    while (symbols->file && !core_reaches(symbols, address)) {
        if (fgets_unlocked(line, sizeof line, symbols->file)) {
            read_line(symbols, line);
        } else {
            g_clear_pointer(&symbols->file, fclose);
            g_array_sort(symbols->modules, compare_entries);
        }
    }
}

static const Entry *last_entry_up_to(GArray *entries, uint64_t address)
{
    size_t low = 0, high = entries->len;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (g_array_index(entries, Entry, middle).address <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &g_array_index(entries, Entry, low - 1) : NULL;
}

const char *kernel_symbols_lookup(KernelSymbols *symbols, uint64_t address)
{
    read_until(symbols, address);
    if (core_reaches(symbols, address))
        return last_entry_up_to(symbols->core, address)->name;
    const Entry *entry = last_entry_up_to(symbols->modules, address);
    if (!entry)
        return NULL;
    bool next_is_near = entry != last_entry(symbols->modules) &&
                        entry[1].address - entry->address <= LONGEST_MODULE_FUNCTION;
    return next_is_near || address / PAGE_BYTES == entry->address / PAGE_BYTES ? entry->name : NULL;
}
