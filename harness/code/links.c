#include "harness/code/links.h"

#include "harness/code/heat.h"

// What a function's frame is like, an inlined one's is too.
enum {
    TRAITS_OF_FRAME = CODE_CALLED_OFTEN | CODE_NO_FRAME_POINTER | CODE_IRREGULAR | CODE_LARGE_FRAME
};

typedef struct {
    Code *code;
    const Routine *routine;
    const Scope *inlined; // the innermost inlined call at the instruction, or NULL
    GArray *places;       // of CodePlace: the line table's for it
} Site;

// Links each level from `scope` outwards to what comes after `scope`, which has this place there.
// A profiler that leaves inlined levels out gives an outer one the place of any that it left out.
static void link_levels(const Site *site, const Scope *scope, CodeLink link)
{
    code_link(site->code, scope ? scope->function : site->routine->function, link);
    if (!scope)
        return;
    for (const Scope *outer = scope->outer; outer; outer = outer->outer)
        code_link(site->code, outer->function, link);
    code_link(site->code, site->routine->function, link);
}

// The same for every place that the levels from `scope` outwards have.
static void link_calls(const Site *site, const Scope *scope, CodeLink link)
{
    for (; scope; scope = scope->outer) {
        link.place = scope->call;
        link_levels(site, scope->outer, link);
    }
}

static void link_instruction(const Site *site, CodeLink link)
{
    for (guint i = 0; i < site->places->len; i++) {
        link.place = g_array_index(site->places, CodePlace, i);
        link_levels(site, site->inlined, link);
    }
    link_calls(site, site->inlined, link);
}

static CodeLink call_of(const Instruction *instruction)
{
    CodeLink link = {.is_jump = instruction->flow != FLOW_CALL};
    link.to = instruction->callee ? instruction->callee->function : NULL;
    link.kind = link.to ? LINK_CALL : instruction->target ? LINK_OUTSIDE : LINK_INDIRECT;
    return link;
}

static bool has_loop(const Routine *routine)
{
    for (guint i = 0; i < routine->instructions->len; i++)
        if (routine_instruction(routine, i)->in_loop)
            return true;
    return false;
}

void links_add(Code *code, const Scopes *scopes, const Routine *routine)
{
    unsigned *traits = &routine->function->traits;
    // Compilers' rules for a realigned stack are wrong for a few instructions of the epilogue.
    if (heat_is_called_often(routine))
        *traits |= CODE_CALLED_OFTEN | (routine->realigns ? CODE_IRREGULAR : 0) |
                   (has_loop(routine) ? 0 : CODE_BRIEF);
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(CodePlace));
    for (guint i = 0; i < routine->instructions->len; i++) {
        const Instruction *instruction = routine_instruction(routine, i);
        Site site = {code, routine, scopes_inlined_at(scopes, instruction), places};
        scopes_places(scopes, instruction->address, places);
        for (const Scope *scope = site.inlined; scope; scope = scope->outer) {
            scope->function->traits |= *traits & TRAITS_OF_FRAME;
            link_calls(&site, scope, (CodeLink){LINK_INLINE, .to = scope->function});
        }
        CodeLinkKind stay = heat_lingers(routine, instruction) ? LINK_LOOP : LINK_LEAF;
        link_instruction(&site, (CodeLink){.kind = stay});
        if (routine_is_left_by(routine, instruction))
            link_instruction(&site, call_of(instruction));
    }
}
