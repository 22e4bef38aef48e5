#include "lib/symbols/sources.h"

#include "lib/symbols/names.h"
#include "lib/symbols/ranges.h"
#include "lib/symbols/split_unit.h"

#include <dwarf.h>
#include <glib.h>

enum {
    MAX_NESTING = 256
};

typedef struct {
    Dwarf_Die die;      // has the lines
    Dwarf_Die contents; // has the functions: the same, except with -gsplit-dwarf
    GArray *functions;  // of Dwarf_Die; read at the first look-up in this unit
    Ranges *function_ranges;
    SplitUnit *split;     // if libdw has not found `contents` itself
    Dwarf_Addr list_base; // what lists of ranges in that count from
} Unit;

struct Sources {
    Dwarf *dwarf;
    const char *path;
    Dwarf_CU *last_read;
    bool all_read;
    GArray *units;
    Ranges *unit_ranges;
    GStringChunk *strings;
};

static void unit_clear(void *data)
{
    Unit *unit = data;
    g_clear_pointer(&unit->functions, g_array_unref);
    ranges_free(unit->function_ranges);
    split_unit_close(unit->split);
}

Sources *sources_new(Dwarf *dwarf, const char *path)
{
    Sources *sources = g_new0(Sources, 1);
    sources->dwarf = dwarf;
    sources->path = path;
    sources->units = g_array_new(false, false, sizeof(Unit));
    g_array_set_clear_func(sources->units, unit_clear);
    sources->unit_ranges = ranges_new();
    sources->strings = g_string_chunk_new(4096);
    return sources;
}

void sources_free(Sources *sources)
{
    if (!sources)
        return;
    g_array_unref(sources->units);
    ranges_free(sources->unit_ranges);
    g_string_chunk_free(sources->strings);
    g_free(sources);
}

typedef struct {
    ptrdiff_t next;
    Dwarf_Addr base, start, end;
} RangeCursor;

static bool next_range(const Unit *unit, Dwarf_Die *die, RangeCursor *at)
{
    at->next = dwarf_ranges(die, at->next, &at->base, &at->start, &at->end);
    if (unit->list_base && at->base == 0 && dwarf_hasattr(die, DW_AT_ranges)) {
        at->start += unit->list_base;
        at->end += unit->list_base;
    }
    return at->next > 0;
}

static bool covers(const Unit *unit, Dwarf_Die *die, uint64_t address)
{
    for (RangeCursor at = {0}; next_range(unit, die, &at);)
        if (address >= at.start && address < at.end)
            return true;
    return false;
}

// Returns whether `die` has any code.
static bool add_code_ranges(Ranges *ranges, const Unit *unit, Dwarf_Die *die, uint64_t value)
{
    bool any = false;
    for (RangeCursor at = {0}; next_range(unit, die, &at);) {
        // Linkers move what they discarded to address 0 or 1, where it would overlap real code.
        if (at.start > 1 && at.start < at.end) {
            ranges_add(ranges, at.start, at.end, value);
            any = true;
        }
    }
    return any;
}

// Goes by each unit's own ranges, since clang writes no .debug_aranges, and stops at the unit
// that holds `address`.
static void read_units_until(Sources *sources, uint64_t address)
{
    while (!sources->all_read) {
        Unit unit = {0};
        sources->all_read = dwarf_get_units(sources->dwarf, sources->last_read, &sources->last_read,
                                            NULL, NULL, &unit.die, NULL) != 0;
        if (sources->all_read || !unit.die.cu ||
            !add_code_ranges(sources->unit_ranges, &unit, &unit.die, sources->units->len))
            continue;
        g_array_append_val(sources->units, unit);
        uint64_t index;
        if (dwarf_haspc(&unit.die, address) > 0 &&
            ranges_find(sources->unit_ranges, address, &index))
            return;
    }
}

// Functions can be anywhere: in namespaces, in classes, and in classes inside functions.
static void read_functions(Unit *unit, Dwarf_Die *parent, int depth)
{
    Dwarf_Die die;
    if (depth > MAX_NESTING || dwarf_child(parent, &die) != 0)
        return;
    do {
        int tag = dwarf_tag(&die);
        if (tag == DW_TAG_subprogram &&
            add_code_ranges(unit->function_ranges, unit, &die, unit->functions->len))
            g_array_append_val(unit->functions, die);
        if (tag != DW_TAG_inlined_subroutine)
            read_functions(unit, &die, depth + 1);
    } while (dwarf_siblingof(&die, &die) == 0);
}

static const char *text_attribute(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    return dwarf_formstring(dwarf_attr_integrate(die, name, &attribute));
}

// With -gsplit-dwarf the functions are in a .dwo file. libdw would open it even if it were a FIFO.
static bool find_split_contents(Unit *unit)
{
    const char *folder = text_attribute(&unit->die, DW_AT_comp_dir);
    const char *name = text_attribute(&unit->die, DW_AT_dwo_name);
    if (!name)
        name = text_attribute(&unit->die, DW_AT_GNU_dwo_name);
    if (!name || !folder || !g_path_is_absolute(folder))
        return false;
    g_autofree char *path = g_canonicalize_filename(name, folder);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
           dwarf_cu_info(unit->die.cu, NULL, NULL, NULL, &unit->contents, NULL, NULL, NULL) == 0 &&
           unit->contents.cu;
}

static Unit *find_unit(Sources *sources, uint64_t address)
{
    uint64_t index;
    if (!ranges_find(sources->unit_ranges, address, &index))
        read_units_until(sources, address);
    if (!ranges_find(sources->unit_ranges, address, &index))
        return NULL;
    Unit *unit = &g_array_index(sources->units, Unit, index);
    if (unit->functions)
        return unit;
    if (!find_split_contents(unit)) {
        unit->split = split_unit_open(&unit->die, sources->path);
        unit->contents = unit->split ? split_unit_entry(unit->split) : unit->die;
        if (unit->split)
            dwarf_lowpc(&unit->die, &unit->list_base);
    }
    unit->functions = g_array_new(false, false, sizeof(Dwarf_Die));
    unit->function_ranges = ranges_new();
    read_functions(unit, &unit->contents, 0);
    return unit;
}

// Moves `scope` to the call that is inlined into it at `address`, if there is one.
static bool enter_inlined_call(const Unit *unit, Dwarf_Die *scope, uint64_t address, int depth)
{
    Dwarf_Die die;
    if (depth > MAX_NESTING || dwarf_child(scope, &die) != 0)
        return false;
    do {
        int tag = dwarf_tag(&die);
        Dwarf_Die inner = die;
        if ((tag == DW_TAG_inlined_subroutine && covers(unit, &die, address)) ||
            (tag == DW_TAG_lexical_block && enter_inlined_call(unit, &inner, address, depth + 1))) {
            *scope = inner;
            return true;
        }
    } while (dwarf_siblingof(&die, &die) == 0);
    return false;
}

static const char *function_name(Sources *sources, Dwarf_Die *die)
{
    const char *name = text_attribute(die, DW_AT_linkage_name);
    if (!name)
        name = text_attribute(die, DW_AT_MIPS_linkage_name);
    // In C a linkage name is an assembler alias, such as glibc's "__GI_memcpy".
    if (!name || !(g_str_has_prefix(name, "_Z") || g_str_has_prefix(name, "_R")))
        return dwarf_diename(die);
    g_autofree char *plain = name_for_people(name);
    return g_string_chunk_insert_const(sources->strings, plain);
}

static const char *full_path(Sources *sources, Unit *unit, const char *file)
{
    const char *folder = text_attribute(&unit->die, DW_AT_comp_dir);
    if (!file || file[0] == '/' || !folder || folder[0] != '/')
        return file;
    g_autofree char *path = g_canonicalize_filename(file, folder);
    return g_string_chunk_insert_const(sources->strings, path);
}

static void set_place_of_call(Sources *sources, Unit *unit, Dwarf_Die *call, SourceFrame *caller)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number;
    Dwarf_Files *files;
    if (dwarf_formudata(dwarf_attr(call, DW_AT_call_line, &attribute), &number) == 0)
        caller->line = number;
    if (dwarf_formudata(dwarf_attr(call, DW_AT_call_file, &attribute), &number) == 0 &&
        dwarf_getsrcfiles(unit->split ? &unit->die : &unit->contents, &files, NULL) == 0)
        caller->file = full_path(sources, unit, dwarf_filesrc(files, number, NULL, NULL));
}

static void set_place_of_address(Sources *sources, Unit *unit, uint64_t address, SourceFrame *frame)
{
    Dwarf_Line *line = dwarf_getsrc_die(&unit->die, address);
    int number;
    if (!line || dwarf_lineno(line, &number) != 0)
        return;
    frame->line = number;
    frame->file = full_path(sources, unit, dwarf_linesrc(line, NULL, NULL));
}

size_t sources_lookup(Sources *sources, uint64_t address,
                      SourceFrame frames[SYMBOLS_MAX_INLINE_DEPTH])
{
    size_t count = 1;
    frames[0] = (SourceFrame){0};
    Unit *unit = find_unit(sources, address);
    if (!unit)
        return count;
    uint64_t index;
    if (ranges_find(unit->function_ranges, address, &index)) {
        Dwarf_Die scope = g_array_index(unit->functions, Dwarf_Die, index);
        frames[0].function = function_name(sources, &scope);
        while (enter_inlined_call(unit, &scope, address, 0)) {
            const char *callee = function_name(sources, &scope);
            if (!callee)
                continue;
            // Past the limit, the last frame is overwritten: the innermost call matters most.
            if (count < SYMBOLS_MAX_INLINE_DEPTH)
                set_place_of_call(sources, unit, &scope, &frames[count++ - 1]);
            frames[count - 1] = (SourceFrame){.function = callee};
        }
    }
    set_place_of_address(sources, unit, address, &frames[count - 1]);
    return count;
}
