#include "lib/symbols/symbol_table.h"

#include "lib/symbols/names.h"
#include "lib/symbols/ranges.h"
#include "lib/symbols/sections.h"
#include "lib/symbols/symbol_data.h"

#include <dwarf.h>
#include <string.h>

enum {
    VERSION_HIDDEN = 0x8000
};

typedef struct {
    uint64_t start;
    uint64_t size;
    const char *name;
    bool ifunc;       // names what the code at `start` chooses, not that code
    bool local;       // not visible outside its file
    bool old_version; // kept only for programs that were linked long ago
} Symbol;

struct SymbolTable {
    GArray *symbols; // by address, and the best name of an address first
    Ranges *ranges;  // to indexes of `symbols`
};

static const Symbol *symbol_at(const SymbolTable *table, size_t index)
{
    return &g_array_index(table->symbols, Symbol, index);
}

static bool is_code(Elf *elf, const GElf_Sym *entry)
{
    int type = GELF_ST_TYPE(entry->st_info);
    if (entry->st_shndx == SHN_UNDEF)
        return false;
    if (type == STT_FUNC || type == STT_GNU_IFUNC)
        return true;
    GElf_Shdr header;
    return type == STT_NOTYPE && gelf_getshdr(elf_getscn(elf, entry->st_shndx), &header) &&
           (header.sh_flags & SHF_EXECINSTR) && entry->st_value - header.sh_addr < header.sh_size;
}

// Arm's mapping symbols ("$x"), and the labels and notes that compilers leave.
static bool is_marker(const char *name)
{
    return !name[0] || name[0] == '$' || g_str_has_prefix(name, ".L") ||
           g_str_has_prefix(name, ".annobin");
}

static bool is_old_version(const char *name, Elf_Data *versions, int index)
{
    GElf_Versym version;
    if (versions && gelf_getversym(versions, index, &version))
        return version & VERSION_HIDDEN;
    const char *at = strchr(name, '@');
    return at && at[1] != '@';
}

static const char *name_at(const Elf_Data *names, size_t offset)
{
    if (!names || !names->d_buf || offset >= names->d_size)
        return "";
    const char *name = (const char *)names->d_buf + offset;
    return memchr(name, '\0', names->d_size - offset) ? name : "";
}

static void read_symbols(SymbolTable *table, Elf *elf, const SymbolData *data)
{
    GElf_Sym entry;
    for (int i = 0; gelf_getsym(data->entries, i, &entry); i++) {
        if (!is_code(elf, &entry))
            continue;
        const char *name = name_at(data->names, entry.st_name);
        if (is_marker(name))
            continue;
        Symbol symbol = {
            .start = entry.st_value,
            .size = entry.st_size,
            .name = name,
            .ifunc = GELF_ST_TYPE(entry.st_info) == STT_GNU_IFUNC,
            .local = GELF_ST_BIND(entry.st_info) == STB_LOCAL,
            .old_version = is_old_version(name, data->versions, i),
        };
        g_array_append_val(table->symbols, symbol);
    }
}

static int compare_symbols(const void *first, const void *second)
{
    const Symbol *a = first, *b = second;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    if (!a->size != !b->size)
        return a->size ? -1 : 1;
    if (a->ifunc != b->ifunc)
        return a->ifunc - b->ifunc;
    if (a->local != b->local)
        return a->local - b->local;
    if (a->old_version != b->old_version)
        return a->old_version - b->old_version;
    return name_compare_aliases(a->name, b->name);
}

// Where the next function starts after `address`, by the sorted table of .eh_frame_hdr, which
// survives when a function's symbol is stripped.
static uint64_t next_unwind_entry(Elf *elf, uint64_t address)
{
    static const uint8_t USUAL_ENCODINGS[] = {1, DW_EH_PE_pcrel | DW_EH_PE_sdata4, DW_EH_PE_udata4,
                                              DW_EH_PE_datarel | DW_EH_PE_sdata4};
    const size_t header_size = 12, entry_size = 8;
    Section section;
    size_t size;
    if (!section_named(elf, ".eh_frame_hdr", &section))
        return UINT64_MAX;
    const uint8_t *bytes = section_bytes(&section, &size);
    if (size < header_size || memcmp(bytes, USUAL_ENCODINGS, sizeof USUAL_ENCODINGS) != 0)
        return UINT64_MAX;

    uint64_t next = UINT64_MAX;
    size_t low = 0, high = MIN(section_word(bytes + 8), (size - header_size) / entry_size);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        int32_t offset = section_word(bytes + header_size + middle * entry_size);
        if (section.header.sh_addr + offset > address) {
            next = section.header.sh_addr + offset;
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return next;
}

// Assembly often gives no size. Such a function lasts until anything says that another starts.
static uint64_t end_of_sizeless(const SymbolTable *table, size_t index, Elf *code)
{
    uint64_t start = symbol_at(table, index)->start;
    Section section;
    if (!section_at(code, start, &section))
        return start;
    uint64_t end = section.header.sh_addr + section.header.sh_size;
    while (index < table->symbols->len && symbol_at(table, index)->start == start)
        index++;
    if (index < table->symbols->len)
        end = MIN(end, symbol_at(table, index)->start);
    uint64_t next_function = next_unwind_entry(code, start);
    return MIN(end, next_function);
}

static void index_symbols(SymbolTable *table, bool lists_local_functions, Elf *code)
{
    uint64_t covered_until = 0;
    for (size_t i = 0; i < table->symbols->len; i++) {
        const Symbol *symbol = symbol_at(table, i);
        uint64_t end = symbol->start + symbol->size;
        if (!symbol->size) {
            if (!lists_local_functions || symbol->start < covered_until)
                continue;
            end = end_of_sizeless(table, i, code);
        }
        ranges_add(table->ranges, symbol->start, end, i);
        covered_until = MAX(covered_until, end);
    }
}

SymbolTable *symbol_table_new(Elf *holder, uint32_t type, Elf *code)
{
    SymbolData data;
    if (!holder || !symbol_data_find(holder, type, &data))
        return NULL;
    SymbolTable *table = g_new(SymbolTable, 1);
    table->symbols = g_array_new(false, false, sizeof(Symbol));
    table->ranges = ranges_new();
    read_symbols(table, holder, &data);
    g_array_sort(table->symbols, compare_symbols);
    index_symbols(table, type == SHT_SYMTAB, code);
    return table;
}

void symbol_table_free(SymbolTable *table)
{
    if (!table)
        return;
    g_array_unref(table->symbols);
    ranges_free(table->ranges);
    g_free(table);
}

const char *symbol_table_function(SymbolTable *table, uint64_t address)
{
    uint64_t index;
    return ranges_find(table->ranges, address, &index) ? symbol_at(table, index)->name : NULL;
}

bool symbol_table_start(SymbolTable *table, uint64_t address, uint64_t *start)
{
    uint64_t index;
    if (!ranges_find(table->ranges, address, &index))
        return false;
    *start = symbol_at(table, index)->start;
    return true;
}

const char *symbol_table_ifunc(SymbolTable *table, uint64_t resolver)
{
    for (size_t i = 0; i < table->symbols->len; i++)
        if (symbol_at(table, i)->ifunc && symbol_at(table, i)->start == resolver)
            return symbol_at(table, i)->name;
    return NULL;
}
