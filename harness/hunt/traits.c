#include "harness/hunt/traits.h"

#define TABLES ABILITY_UNWIND_TABLES

const Trait shape_traits[SHAPE_COUNT] = {
    [SHAPE_ASSEMBLY] = {"assembly", TABLES},
    [SHAPE_INLINED] = {"an inlined call"},
    [SHAPE_RECURSIVE] = {"recursion"},
    [SHAPE_DEEP] = {"deep recursion", 0, "unwinding/deep-recursion"},
    [SHAPE_LARGE] = {"a large frame", 0, "unwinding/huge-frame"},
    [SHAPE_ALLOCA] = {"alloca"},
    [SHAPE_REALIGNED] = {"a realigned frame"},
    [SHAPE_REALIGNED_ALLOCA] = {"a realigned frame with alloca", 0, "unwinding/realigned-stack"},
    [SHAPE_SHRINK_WRAPPED] = {"a shrink-wrapped function", TABLES},
    [SHAPE_COLD] = {"a function's cold part", 0, "symbols/hot-cold-split"},
    [SHAPE_BRIEF_CALLS] = {"many brief calls", TABLES,
                           "unwinding/prologue-epilogue unwinding/plt-stub"},
    [SHAPE_IN_STUB] = {"an instruction of a PLT stub", TABLES, "unwinding/plt-offsets"},
};

const Trait call_traits[CALL_COUNT] = {
    [CALL_INDIRECT] = {"an indirect call"},
    [CALL_TAIL] = {"a tail call", 0, "unwinding/tail-calls"},
    [CALL_LAST] = {"a call that never returns", 0, "unwinding/noreturn-last-call"},
    [CALL_QSORT] = {"a callback from qsort", TABLES},
    [CALL_SIGNAL] = {"a signal handler", TABLES, "unwinding/signal-handler"},
    [CALL_SIGNAL_STACK] = {"a handler on a signal stack", TABLES,
                           "unwinding/signal-handler unwinding/sigaltstack"},
    [CALL_TRAP] = {"the handler of a fault", TABLES,
                   "unwinding/signal-handler unwinding/signal-at-entry"},
};

const Trait event_traits[EVENT_COUNT] = {
    [EVENT_THREAD] = {"a thread", 0, "lifecycle/threads-after-attach"},
    [EVENT_FORK] = {"a fork", ABILITY_CHILDREN, "lifecycle/fork-no-exec"},
    [EVENT_EXEC] = {"an exec", ABILITY_CHILDREN, "lifecycle/exec-new-image mappings/pie-and-fixed"},
    [EVENT_LEADER_EXIT] = {"the main thread's exit", 0, "lifecycle/main-thread-exit"},
};

static const Trait anchor_traits[ANCHOR_COUNT] = {
    [ANCHOR_RBP] = {"a CFA in rbp"},
    [ANCHOR_PRESERVED] = {"a CFA in rbx or r12 to r15", 0, "unwinding/cfa-registers"},
    [ANCHOR_SCRATCH] = {"a CFA in a scratch register"},
    [ANCHOR_EXPRESSION] = {"a CFA that is an expression", 0, "unwinding/cfa-expression"},
    [ANCHOR_STORED] = {"a CFA that is stored on the stack", 0,
                       "unwinding/cfa-expression unwinding/openssl-sha512"},
};

static const Trait rule_traits[RULE_COUNT] = {
    [RULE_RBP_IN_REGISTER] = {"rbp kept in another register"},
    [RULE_RBP_BY_VALUE] = {"rbp given by DW_CFA_val_expression"},
    [RULE_RSP_BY_VALUE] = {"rsp given by DW_CFA_val_offset"},
    [RULE_RETURN_IN_REGISTER] = {"a return address in a register"},
    [RULE_RETURN_MOVED] = {"a return address in another slot"},
    [RULE_RETURN_BY_EXPRESSION] = {"a return address given by DW_CFA_expression"},
};

static const Trait encoding_traits[ENCODING_COUNT] = {
    [ENCODING_SIGNED] = {"the signed forms of CFI"},
    [ENCODING_EXTENDED] = {"the extended forms of CFI"},
    [ENCODING_EXPRESSION] = {"registers saved by DW_CFA_expression"},
    [ENCODING_PADDED] = {"DW_CFA_nop and DW_CFA_GNU_args_size"},
};

static const Trait layout_traits[LAYOUT_COUNT] = {
    [LAYOUT_EARLY_EXIT] = {"DW_CFA_remember_state", 0, "unwinding/remember-state"},
    [LAYOUT_GAP] = {"DW_CFA_advance_loc2"},
    [LAYOUT_WIDE_GAP] = {"DW_CFA_advance_loc4"},
};

const Trait edge_traits[EDGE_COUNT] = {
    [EDGE_IN_WORK] = {"the last byte of a symbol", ABILITY_NAMES, "symbols/symbol-edges"},
    [EDGE_BEFORE_WORK] = {"code just after a symbol", ABILITY_NAMES,
                          "symbols/symbol-edges symbols/stripped-nearest"},
};

const Trait idle_trait = {"an inlined call beside the work", ABILITY_CALL_SITES,
                          "symbols/inline-siblings"};

static const Trait symbols_traits[SYMBOLS_COUNT] = {
    [SYMBOLS_STRIPPED] = {"a stripped file", 0, "symbols/stripped-nearest"},
    [SYMBOLS_DEBUG_FILE] = {"a separate debug file", 0, "symbols/debuglink"},
};

const Trait loading_traits[LOADING_COUNT] = {
    [LOADING_LINKED] = {"a library"},
    [LOADING_LATE] = {"dlopen", 0, "mappings/dlopen-late"},
    [LOADING_BRIEFLY] = {"dlopen and dlclose", 0, "mappings/dlopen-late mappings/dlclose-reuse"},
    [LOADING_REWRITTEN] = {"a library that is written over", ABILITY_NAMES,
                           "mappings/dlclose-reuse mappings/rewritten-library"},
    [LOADING_REPLACED] = {"libraries from one path", ABILITY_FILE_IDENTITY,
                          "mappings/replaced-library"},
    [LOADING_OVERLAID] = {"anonymous code where a library was", 0, "mappings/anonymous-reuse"},
};

static bool has(const GArray *traits, const char *name)
{
    for (guint i = 0; i < traits->len; i++)
        if (g_str_equal(g_array_index(traits, Trait, i).name, name))
            return true;
    return false;
}

static void add(GArray *traits, Trait trait)
{
    if (trait.name && !has(traits, trait.name))
        g_array_append_val(traits, trait);
}

static void add_of_step(GArray *traits, const Step *step)
{
    const Assembly *assembly = &step->assembly;
    add(traits, shape_traits[step->shape]);
    add(traits, call_traits[step->call]);
    add(traits, anchor_traits[assembly->anchor]);
    add(traits, rule_traits[assembly->rule]);
    add(traits, encoding_traits[assembly->encoding]);
    add(traits, layout_traits[assembly->layout]);
    add(traits, edge_traits[assembly->edge]);
    if (step->idles)
        add(traits, idle_trait);
    if (assembly->spot)
        add(traits, (Trait){"a prologue or an epilogue", 0, "unwinding/prologue-epilogue"});
    if (step->is_static)
        add(traits, (Trait){.name = "a static function"});
}

static void add_of_module(GArray *traits, const Binary *module, const Palette *palette)
{
    const PaletteBuild *build = &palette->builds[module->build];
    const char *cases = build->is_static        ? "mappings/static-binary"
                        : build->needs & TABLES ? "unwinding/no-frame-pointers"
                                                : NULL;
    add(traits, (Trait){build->name, build->needs, cases});
    add(traits, symbols_traits[module->symbols]);
}

static void add_of_path(GArray *traits, const Plan *plan, const Path *path, const Palette *palette)
{
    for (unsigned i = 0; i < path->length; i++)
        add_of_step(traits, &path->steps[i]);
    add(traits, event_traits[path->event]);
    add_of_module(traits, &plan->modules[MODULE_PROGRAM], palette);
    if (path->library) {
        add(traits, loading_traits[plan->modules[path->library].loading]);
        add_of_module(traits, &plan->modules[path->library], palette);
    }
}

GArray *traits_of_path(const Plan *plan, const Path *path, const Palette *palette)
{
    GArray *traits = g_array_new(FALSE, FALSE, sizeof(Trait));
    add_of_path(traits, plan, path, palette);
    return traits;
}

GArray *traits_of_plan(const Plan *plan, const Palette *palette)
{
    GArray *traits = g_array_new(FALSE, FALSE, sizeof(Trait));
    for (unsigned i = 0; i < plan->path_count; i++)
        add_of_path(traits, plan, &plan->paths[i], palette);
    return traits;
}

bool traits_include(const GArray *traits, const GArray *part)
{
    for (guint i = 0; i < part->len; i++)
        if (!has(traits, g_array_index(part, Trait, i).name))
            return false;
    return true;
}

unsigned traits_needs(const GArray *traits)
{
    unsigned needs = 0;
    for (guint i = 0; i < traits->len; i++)
        needs |= g_array_index(traits, Trait, i).needs;
    return needs;
}

char *traits_describe(const GArray *traits)
{
    GString *text = g_string_new(traits->len ? NULL : "ordinary calls");
    for (guint i = 0; i < traits->len; i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "", g_array_index(traits, Trait, i).name);
    return g_string_free(text, FALSE);
}
