#include "harness/code/scopes.h"

#include "harness/code/rust.h"

#include <dwarf.h>
#include <string.h>

enum {
    MAX_NESTING = 256
};

typedef struct {
    uint64_t start, end;
    Dwarf_Die die;
    ScopeUnit kind;
} UnitRange;

struct Scopes {
    Code *code;
    const Image *image;
    GArray *ranges;      // of UnitRange
    GPtrArray *all;      // of Scope
    GHashTable *inlined; // from an instruction to its innermost scope
};

// The library's files are the only ones that define a function "ft_...".
static int note_library_function(Dwarf_Die *function, void *found)
{
    const char *name = dwarf_diename(function);
    *(bool *)found = name && g_str_has_prefix(name, "ft_") && dwarf_hasattr(function, DW_AT_low_pc);
    return *(bool *)found ? DWARF_CB_ABORT : DWARF_CB_OK;
}

// .debug_aranges would be quicker, but clang writes none.
Scopes *scopes_new(Code *code, const Image *image)
{
    Scopes *scopes = g_new(Scopes, 1);
    *scopes = (Scopes){code, image, g_array_new(FALSE, FALSE, sizeof(UnitRange)),
                       g_ptr_array_new_with_free_func(g_free), g_hash_table_new(NULL, NULL)};
    UnitRange range;
    Dwarf_CU *unit = NULL;
    while (image->dwarf &&
           dwarf_get_units(image->dwarf, unit, &unit, NULL, NULL, &range.die, NULL) == 0) {
        range.kind = (ScopeUnit){
            .is_described = true,
            .is_assembly = dwarf_srclang(&range.die) == DW_LANG_Mips_Assembler,
            .is_split = dwarf_hasattr(&range.die, DW_AT_dwo_name) ||
                        dwarf_hasattr(&range.die, DW_AT_GNU_dwo_name),
            .is_shipped = code->is_rust && rust_unit_is_shipped(&range.die),
        };
        if (!range.kind.is_shipped)
            dwarf_getfuncs(&range.die, note_library_function, &range.kind.in_library, 0);
        Dwarf_Addr base;
        for (ptrdiff_t at = 0;
             (at = dwarf_ranges(&range.die, at, &base, &range.start, &range.end)) > 0;)
            if (range.start > 0 || !code->is_rust) // the linker has dropped those at 0
                g_array_append_val(scopes->ranges, range);
    }
    return scopes;
}

void scopes_free(Scopes *scopes)
{
    if (!scopes)
        return;
    g_hash_table_unref(scopes->inlined);
    g_ptr_array_unref(scopes->all);
    g_array_unref(scopes->ranges);
    g_free(scopes);
}

static UnitRange *range_at(const Scopes *scopes, uint64_t address)
{
    for (guint i = 0; i < scopes->ranges->len; i++) {
        UnitRange *range = &g_array_index(scopes->ranges, UnitRange, i);
        if (address >= range->start && address < range->end)
            return range;
    }
    return NULL;
}

ScopeUnit scopes_unit(const Scopes *scopes, uint64_t address)
{
    const UnitRange *range = range_at(scopes, address);
    return range ? range->kind : (ScopeUnit){0};
}

static CodePlace make_place(const Scopes *scopes, const char *path, uint32_t line)
{
    if (!path || line == 0)
        return (CodePlace){0};
    const char *slash = strrchr(path, '/');
    return (CodePlace){code_string(scopes->code, slash ? slash + 1 : path), line};
}

static CodePlace place_of_call(const Scopes *scopes, Dwarf_Die *call)
{
    Dwarf_Attribute attribute;
    Dwarf_Word file, line;
    Dwarf_Die unit;
    Dwarf_Files *files;
    if (dwarf_formudata(dwarf_attr(call, DW_AT_call_file, &attribute), &file) != 0 ||
        dwarf_formudata(dwarf_attr(call, DW_AT_call_line, &attribute), &line) != 0 ||
        dwarf_getsrcfiles(dwarf_diecu(call, &unit, NULL, NULL), &files, NULL) != 0)
        return (CodePlace){0};
    return make_place(scopes, dwarf_filesrc(files, file, NULL, NULL), line);
}

// Not before it has an instruction: a debug file describes code that it does not hold.
static void define_functions(Scopes *scopes, Scope *scope)
{
    for (; scope && !scope->function; scope = scope->outer)
        scope->function = code_define(scopes->code, scope->name);
}

// A function in Rust goes by its whole path, which only its mangled name has. A profiler may give
// it its last word instead, so a frame with that name is not sure to be a function in C.
static const char *name_of(const Scopes *scopes, Dwarf_Die *die)
{
    Dwarf_Attribute attribute;
    Dwarf_Die unit;
    const char *mangled =
        scopes->code->is_rust && dwarf_srclang(dwarf_diecu(die, &unit, NULL, NULL)) == DW_LANG_Rust
            ? dwarf_formstring(dwarf_attr_integrate(die, DW_AT_linkage_name, &attribute))
            : NULL;
    if (!mangled)
        return dwarf_diename(die);
    code_define(scopes->code, dwarf_diename(die))->traits |= CODE_OPAQUE;
    return mangled;
}

// rustc describes a method inside its type.
static bool may_hold_functions(const Scopes *scopes, int tag)
{
    return tag == DW_TAG_lexical_block || tag == DW_TAG_namespace ||
           (scopes->code->is_rust && (tag == DW_TAG_structure_type || tag == DW_TAG_union_type ||
                                      tag == DW_TAG_enumeration_type));
}

// Names the routines that a subprogram covers, or notes an inlined call at their instructions.
static void cover(Scopes *scopes, Dwarf_Die *die, Scope *inlined)
{
    Dwarf_Addr base, start, end;
    for (ptrdiff_t at = 0; (at = dwarf_ranges(die, at, &base, &start, &end)) > 0;) {
        const Routine *routine = image_routine_at(scopes->image, start);
        if (!routine || !routine->function)
            continue;
        if (!inlined)
            code_alias(scopes->code, routine->function, name_of(scopes, die));
        for (guint i = 0; inlined && i < routine->instructions->len; i++) {
            Instruction *instruction = routine_instruction(routine, i);
            if (instruction->address < start || instruction->address >= end)
                continue;
            define_functions(scopes, inlined);
            g_hash_table_insert(scopes->inlined, instruction, inlined);
        }
    }
}

// Its calls and loops cannot be followed if some of its code is in no routine, as when each basic
// block has a section of its own.
static void note_unread_pieces(const Scopes *scopes, Dwarf_Die *subprogram)
{
    CodeFunction *function = NULL;
    bool has_unread_piece = false;
    Dwarf_Addr base, start, end;
    for (ptrdiff_t at = 0; (at = dwarf_ranges(subprogram, at, &base, &start, &end)) > 0;) {
        const Routine *routine = image_routine_at(scopes->image, start);
        function = routine && routine->function ? routine->function : function;
        has_unread_piece |= !routine && start < end;
    }
    if (function && has_unread_piece)
        function->traits |= CODE_OPAQUE;
}

static void read_children(Scopes *scopes, Dwarf_Die *parent, Scope *outer, int nesting)
{
    Dwarf_Die die;
    if (nesting > MAX_NESTING || dwarf_child(parent, &die) != 0)
        return;
    do {
        int tag = dwarf_tag(&die);
        if (may_hold_functions(scopes, tag)) {
            read_children(scopes, &die, outer, nesting + 1);
        } else if (tag == DW_TAG_subprogram && dwarf_diename(&die)) {
            cover(scopes, &die, NULL);
            note_unread_pieces(scopes, &die);
            read_children(scopes, &die, NULL, nesting + 1);
        } else if (tag == DW_TAG_inlined_subroutine && dwarf_diename(&die)) {
            Scope *scope = g_new(Scope, 1);
            *scope = (Scope){name_of(scopes, &die), NULL, outer, place_of_call(scopes, &die)};
            g_ptr_array_add(scopes->all, scope);
            cover(scopes, &die, scope);
            read_children(scopes, &die, scope, nesting + 1);
        }
    } while (dwarf_siblingof(&die, &die) == 0);
}

void scopes_read(Scopes *scopes)
{
    const void *last = NULL;
    for (guint i = 0; i < scopes->ranges->len; i++) {
        UnitRange *range = &g_array_index(scopes->ranges, UnitRange, i);
        if (range->die.addr != last && !range->kind.is_shipped)
            read_children(scopes, &range->die, NULL, 0);
        last = range->die.addr;
    }
}

const Scope *scopes_inlined_at(const Scopes *scopes, const Instruction *instruction)
{
    return g_hash_table_lookup(scopes->inlined, instruction);
}

static uint64_t address_of_row(Dwarf_Lines *rows, size_t index)
{
    Dwarf_Addr address = 0;
    dwarf_lineaddr(dwarf_onesrcline(rows, index), &address);
    return address;
}

void scopes_places(const Scopes *scopes, uint64_t address, GArray *places)
{
    g_array_set_size(places, 0);
    UnitRange *range = range_at(scopes, address);
    Dwarf_Lines *rows = NULL;
    size_t after = 0, count = 0;
    if (range && dwarf_getsrclines(&range->die, &rows, &count) != 0)
        count = 0;
    for (size_t high = count; after < high;) {
        size_t middle = after + (high - after) / 2;
        if (address_of_row(rows, middle) <= address)
            after = middle + 1;
        else
            high = middle;
    }
    for (size_t i = after; i-- > 0 && address_of_row(rows, i) == address_of_row(rows, after - 1);) {
        Dwarf_Line *row = dwarf_onesrcline(rows, i);
        bool is_end = false;
        int line = 0;
        dwarf_lineendsequence(row, &is_end);
        dwarf_lineno(row, &line);
        CodePlace place = make_place(scopes, dwarf_linesrc(row, NULL, NULL), line);
        if (!is_end)
            g_array_append_val(places, place);
    }
    if (places->len == 0)
        g_array_append_val(places, (CodePlace){0});
}
