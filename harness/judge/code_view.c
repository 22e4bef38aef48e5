#include "harness/judge/code_view.h"

#include "harness/model/glob.h"

#include <string.h>

static const struct {
    const char *name;
    StartFrame kind;
} start_frames[] = {
    {"_start", START_PROCESS},
    {"__libc_start_main", START_LIBRARY},
    {"__libc_start_main_impl", START_LIBRARY},
    {"__libc_start_main_alias_1", START_LIBRARY},
    {"__libc_start_main_alias_2", START_LIBRARY},
    {"__libc_start_call_main", START_CALL_MAIN},
    {"clone", START_CLONE},
    {"clone3", START_CLONE},
    {"__clone", START_CLONE},
    {"__clone3", START_CLONE},
    {"__GI___clone", START_CLONE},
    {"__GI___clone3", START_CLONE},
    {"thread_start", START_CLONE},
    {"start_thread", START_THREAD},
};

static const char *const system_libraries[] = {
    "lib*.so.*", "libc.so", "libc-*.so", "ld-*.so*", "[vdso*", "linux-vdso*", "linux-gate*",
};

StartFrame frame_start_kind(const Frame *frame)
{
    const char *name = frame->function;
    for (size_t i = 0; name && i < G_N_ELEMENTS(start_frames); i++)
        if (*name == *start_frames[i].name && strcmp(name, start_frames[i].name) == 0)
            return frame->flags & FRAME_KERNEL ? START_NONE : start_frames[i].kind;
    return START_NONE;
}

bool frame_is_in_system_library(const Frame *frame)
{
    const char *path = frame->module && frame->module->path ? frame->module->path : "";
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    for (size_t i = 0; i < G_N_ELEMENTS(system_libraries); i++)
        if (glob_matches(system_libraries[i], name, strlen(name)))
            return true;
    return false;
}

CodeView *code_view_new(const Round *round, Inspection *inspection)
{
    if (!round->evidence->code) {
        inspection_cannot(inspection, RESULT_SKIP,
                          "the program that was profiled is not at hand; give it with --workload");
        return NULL;
    }
    if (round->evidence->code->is_unread) {
        inspection_cannot(inspection, RESULT_SKIP,
                          "the workload's build does not say which stacks it can have");
        return NULL;
    }
    CodeView *view = g_new(CodeView, 1);
    *view =
        (CodeView){round, round->evidence->code, !(round->settings->lacks & ABILITY_UNWIND_TABLES),
                   g_hash_table_new(NULL, NULL)};
    return view;
}

void code_view_free(CodeView *view)
{
    if (!view)
        return;
    g_hash_table_unref(view->functions);
    g_free(view);
}

// A library's private function can have the name of one of the workload's.
static const CodeFunction *find_function(const Code *code, const Frame *frame)
{
    if (!frame->function || (frame->flags & (FRAME_KERNEL | FRAME_ERROR)))
        return NULL;
    const CodeFunction *function = code_find(code, frame->function);
    if (!function || (function->traits & CODE_OPAQUE) || frame_is_in_system_library(frame) ||
        frame_start_kind(frame) != START_NONE)
        return NULL;
    return function;
}

const CodeFunction *code_view_function(const CodeView *view, const Frame *frame)
{
    gpointer function;
    if (!g_hash_table_lookup_extended(view->functions, frame, NULL, &function)) {
        function = (gpointer)find_function(view->code, frame);
        g_hash_table_insert(view->functions, (gpointer)frame, function);
    }
    return function;
}

// Not every format marks inlined frames, but a function that has no code of its own must be one.
static bool is_inlined(const Walk *walk, int index)
{
    const CodeFunction *function = walk_function(walk, index);
    return (walk->stack->frames[index]->flags & FRAME_INLINED) ||
           (function && !(function->traits & CODE_REAL));
}

// A child may run another's program, which has a main too, and no other function of the workload.
static bool is_of_another_program(const CodeView *view, const Stack *stack)
{
    if (round_is_of_main_process(view->round, stack))
        return false;
    for (uint32_t i = 0; i < stack->depth; i++) {
        const CodeFunction *function = code_view_function(view, stack->frames[i]);
        if (function && !g_str_equal(function->name, "main"))
            return false;
    }
    return true;
}

Walk walk_of(const CodeView *view, const Stack *stack)
{
    Walk walk = {view, stack, .leaf = (int)stack->depth - 1};
    walk.is_strange = is_of_another_program(view, stack);
    for (; walk.leaf >= 0 && (stack->frames[walk.leaf]->flags & (FRAME_KERNEL | FRAME_ERROR));
         walk.leaf--)
        walk.in_kernel = true;
    for (walk.innermost = walk.leaf; walk.innermost > 0 && is_inlined(&walk, walk.innermost);)
        walk.innermost--;
    return walk;
}

bool walk_may_be_handler(const Walk *walk, int index)
{
    const CodeFunction *function = walk_function(walk, index);
    return walk->view->code->handles_signals && (!function || (function->traits & CODE_POINTED_TO));
}

Step walk_step(const Walk *walk, int index)
{
    const Frame *frame = walk->stack->frames[index];
    const CodeFunction *function = walk_function(walk, index);
    bool has_tables = walk->view->has_tables;
    if (frame->flags & (FRAME_KERNEL | FRAME_ERROR))
        return STEP_MAY_STRAY;
    if (!function)
        return has_tables && (frame->module || frame->function) ? STEP_MAY_SKIP : STEP_MAY_STRAY;
    if (is_inlined(walk, index))
        return STEP_EXACT;
    if (function->traits & (CODE_IRREGULAR | (has_tables ? 0 : CODE_NO_FRAME_POINTER)))
        return STEP_MAY_STRAY;
    // Profilers that have tables may still prefer the frame pointer, and that is no `must`.
    unsigned half_built = has_tables ? CODE_BRIEF : CODE_CALLED_OFTEN;
    return index == walk->innermost && (function->traits & half_built) ? STEP_MAY_SKIP : STEP_EXACT;
}
