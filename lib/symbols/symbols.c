#include "lib/symbols/symbols.h"

#include "lib/symbols/debug_file.h"
#include "lib/symbols/dwarf_file.h"
#include "lib/symbols/names.h"
#include "lib/symbols/plt.h"
#include "lib/symbols/sources.h"
#include "lib/symbols/symbol_table.h"

#include <gelf.h>

// In the order in which they are asked: the cheap ones, which are in the file itself, first.
typedef enum {
    TABLE_STATIC,
    TABLE_DYNAMIC,
    TABLE_DEBUG_FILE,
    TABLE_EMBEDDED,
    TABLE_COUNT
} TableKind;

struct Symbols {
    Elf *elf;
    char *path;
    char *root;
    char *build_id;
    GStringChunk *names;
    GoTable *go_table;

    size_t tables_read;
    SymbolTable *tables[TABLE_COUNT];
    ElfImage *embedded;

    bool debug_file_sought;
    ElfImage *debug_file;

    bool sources_read;
    DwarfFile *source_dwarf;
    ElfImage *shared_file;
    DwarfFile *shared_dwarf;
    Sources *sources;

    bool frames_read;
    DwarfFile *frame_dwarf;
};

Symbols *symbols_new(Elf *elf, const char *path, const char *root)
{
    Symbols *symbols = g_new0(Symbols, 1);
    symbols->elf = elf;
    symbols->path = g_strdup(path);
    symbols->root = g_strdup(root);
    symbols->build_id = debug_file_build_id(elf);
    symbols->names = g_string_chunk_new(1024);
    symbols->go_table = go_table_new(elf);
    return symbols;
}

void symbols_free(Symbols *symbols)
{
    if (!symbols)
        return;
    dwarf_file_close(symbols->frame_dwarf);
    sources_free(symbols->sources);
    dwarf_file_close(symbols->source_dwarf);
    dwarf_file_close(symbols->shared_dwarf);
    for (size_t i = 0; i < TABLE_COUNT; i++)
        symbol_table_free(symbols->tables[i]);
    elf_image_free(symbols->shared_file);
    elf_image_free(symbols->debug_file);
    elf_image_free(symbols->embedded);
    go_table_free(symbols->go_table);
    g_string_chunk_free(symbols->names);
    g_free(symbols->build_id);
    g_free(symbols->root);
    g_free(symbols->path);
    g_free(symbols);
}

const char *symbols_build_id(const Symbols *symbols)
{
    return symbols->build_id;
}

const GoTable *symbols_go_table(const Symbols *symbols)
{
    return symbols->go_table;
}

bool symbols_address_of_offset(const Symbols *symbols, uint64_t file_offset, uint64_t *address)
{
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(symbols->elf, i, &segment); i++) {
        if (segment.p_type == PT_LOAD && file_offset - segment.p_offset < segment.p_filesz) {
            *address = segment.p_vaddr + (file_offset - segment.p_offset);
            return true;
        }
    }
    return false;
}

// The separate debug file if one is needed and found, else the file itself.
static Elf *debug_elf(Symbols *symbols)
{
    if (!symbols->debug_file_sought && !dwarf_file_serves(symbols->elf, DWARF_FOR_SOURCES))
        symbols->debug_file = debug_file_find(symbols->elf, symbols->path, symbols->root);
    symbols->debug_file_sought = true;
    return symbols->debug_file ? symbols->debug_file->elf : symbols->elf;
}

Dwarf_CFI *symbols_debug_frame(Symbols *symbols)
{
    if (!symbols->frames_read) {
        symbols->frames_read = true;
        symbols->frame_dwarf = dwarf_file_open(symbols->elf, DWARF_FOR_FRAMES);
        if (!symbols->frame_dwarf)
            symbols->frame_dwarf = dwarf_file_open(debug_elf(symbols), DWARF_FOR_FRAMES);
    }
    return symbols->frame_dwarf ? dwarf_getcfi(dwarf_file_get(symbols->frame_dwarf)) : NULL;
}

static Elf *holder_of_table(Symbols *symbols, TableKind kind)
{
    switch (kind) {
    case TABLE_DEBUG_FILE:
        return debug_elf(symbols) == symbols->elf ? NULL : symbols->debug_file->elf;
    case TABLE_EMBEDDED:
        symbols->embedded = debug_file_embedded(symbols->elf);
        return symbols->embedded ? symbols->embedded->elf : NULL;
    default:
        return symbols->elf;
    }
}

// To be called in the order of the kinds.
static SymbolTable *table_of_kind(Symbols *symbols, TableKind kind)
{
    if (kind == symbols->tables_read) {
        uint32_t type = kind == TABLE_DYNAMIC ? SHT_DYNSYM : SHT_SYMTAB;
        symbols->tables[symbols->tables_read++] =
            symbol_table_new(holder_of_table(symbols, kind), type, symbols->elf);
    }
    return symbols->tables[kind];
}

static const char *ask_tables(Symbols *symbols, const char *(*ask)(SymbolTable *, uint64_t),
                              uint64_t address)
{
    const char *name = NULL;
    for (TableKind kind = 0; !name && kind < TABLE_COUNT; kind++)
        if (table_of_kind(symbols, kind))
            name = ask(symbols->tables[kind], address);
    return name;
}

bool symbols_function_start(Symbols *symbols, uint64_t address, uint64_t *start)
{
    for (TableKind kind = 0; kind < TABLE_COUNT; kind++)
        if (table_of_kind(symbols, kind) &&
            symbol_table_start(symbols->tables[kind], address, start))
            return true;
    return false;
}

static const char *keep_name(Symbols *symbols, const char *symbol, const char *suffix)
{
    if (!symbol)
        return NULL;
    g_autofree char *plain = name_for_people(symbol);
    g_autofree char *name = g_strconcat(plain, suffix, NULL);
    return g_string_chunk_insert_const(symbols->names, name);
}

static const char *name_without_dwarf(Symbols *symbols, uint64_t address)
{
    GoFunction go;
    if (symbols->go_table && go_table_find(symbols->go_table, address, &go))
        return go.name;
    PltTarget target;
    if (!plt_target(symbols->elf, address, &target))
        return keep_name(symbols, ask_tables(symbols, symbol_table_function, address), "");
    if (!target.symbol)
        target.symbol = ask_tables(symbols, symbol_table_ifunc, target.resolver);
    return keep_name(symbols, target.symbol, "@plt");
}

static Sources *read_sources(Symbols *symbols)
{
    Elf *elf = debug_elf(symbols);
    symbols->source_dwarf = dwarf_file_open(elf, DWARF_FOR_SOURCES);
    if (!symbols->source_dwarf)
        return NULL;
    Dwarf *dwarf = dwarf_file_get(symbols->source_dwarf);
    symbols->shared_file = debug_file_find_shared(elf, symbols->path, symbols->root);
    if (symbols->shared_file)
        symbols->shared_dwarf = dwarf_file_open(symbols->shared_file->elf, DWARF_FOR_SOURCES);
    if (symbols->shared_dwarf)
        dwarf_setalt(dwarf, dwarf_file_get(symbols->shared_dwarf));
    return sources_new(dwarf, symbols->path);
}

static size_t ask_dwarf(Symbols *symbols, uint64_t address, SourceFrame *frames)
{
    if (!symbols->sources_read)
        symbols->sources = read_sources(symbols);
    symbols->sources_read = true;
    frames[0] = (SourceFrame){0};
    return symbols->sources ? sources_lookup(symbols->sources, address, frames) : 1;
}

const char *symbols_function(Symbols *symbols, uint64_t address)
{
    const char *name = name_without_dwarf(symbols, address);
    if (name)
        return name;
    SourceFrame frames[SYMBOLS_MAX_INLINE_DEPTH];
    ask_dwarf(symbols, address, frames);
    return frames[0].function;
}

size_t symbols_lookup(Symbols *symbols, uint64_t address,
                      SourceFrame frames[SYMBOLS_MAX_INLINE_DEPTH])
{
    size_t count = ask_dwarf(symbols, address, frames);
    // The DWARF of Go 1.19 ignores line directives, such as cgo's, in the lines of inlined calls.
    if (symbols->go_table && (!frames[0].file || go_table_is_before_1_20(symbols->go_table))) {
        size_t from_table = go_table_sources(symbols->go_table, address, frames);
        count = from_table ? from_table : count;
    }
    const char *name = name_without_dwarf(symbols, address);
    if (name)
        frames[0].function = name;
    return count;
}

uint64_t symbols_lookup_cost(Symbols *symbols)
{
    return symbols->sources_read ? 0 : dwarf_file_cost(debug_elf(symbols), DWARF_FOR_SOURCES);
}
