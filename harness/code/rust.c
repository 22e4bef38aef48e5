#include "harness/code/rust.h"

#include <dwarf.h>
#include <string.h>

bool rust_is_language_of(const Image *image)
{
    for (guint i = 0; i < image->symbols->len; i++)
        if (strstr(g_array_index(image->symbols, ImageSymbol, i).name, "lang_start_internal"))
            return true;
    return false;
}

bool rust_unit_is_shipped(Dwarf_Die *unit)
{
    Dwarf_Attribute attribute;
    const char *folder = dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &attribute));
    return dwarf_srclang(unit) == DW_LANG_Rust && folder &&
           (g_str_has_prefix(folder, "/rustc/") || g_str_has_prefix(folder, "/rust/deps"));
}

// The standard library has instances of its own generic functions, and inlines them. So only a
// name with one of our two crates in it is sure to stand for nothing but code that was read.
void rust_note_traits(Code *code)
{
    const GPtrArray *functions = code_functions(code);
    for (guint i = 0; i < functions->len; i++) {
        CodeFunction *function = functions->pdata[i];
        if (function->is_rust && !strstr(function->name, "workload::") &&
            !strstr(function->name, "flametest::"))
            function->traits |= CODE_OPAQUE;
    }
    // Its address is taken only for the standard library to start it.
    CodeFunction *start = code_find(code, "workload::main");
    if (start)
        start->traits = (start->traits & ~CODE_POINTED_TO) | CODE_STARTED;
}
