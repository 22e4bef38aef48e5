// Holds each step of a stack, and its leaf, against what the workload's machine code can do.
#include "harness/judge/code_view.h"
#include "harness/judge/graph_checks.h"
#include "harness/judge/stack_aspects.h"

typedef enum {
    FOUND_NOTHING,
    FOUND_SOUND,
    FOUND_FAULT, // and reported
} Found;

// A function that `caller` can call, and that can call `callee`; or NULL.
static const CodeFunction *find_between(const Code *code, const CodeFunction *caller,
                                        const CodeFunction *callee)
{
    const GPtrArray *functions = code_functions(code);
    for (guint i = 0; i < functions->len; i++) {
        const CodeFunction *between = functions->pdata[i];
        if (code_can_call(caller, between) && code_can_call(between, callee))
            return between;
    }
    return NULL;
}

static Found inspect_own_call(const Walk *walk, int index, Step step, Inspection *inspection)
{
    const CodeFunction *caller = walk_function(walk, index - 1);
    const CodeFunction *callee = walk_function(walk, index);
    if (code_can_call(caller, callee))
        return FOUND_SOUND;
    if (step != STEP_EXACT || walk_may_be_handler(walk, index))
        return FOUND_NOTHING;
    const CodeFunction *between = find_between(walk->view->code, caller, callee);
    if (caller == callee)
        inspection_faulty(inspection, walk->stack, index, "%s is doubled: it does not call itself",
                          callee->name);
    else if (between)
        inspection_faulty(inspection, walk->stack, index,
                          "%s does not call %s: a frame such as %s is missing between them",
                          caller->name, callee->name, between->name);
    else
        inspection_faulty(inspection, walk->stack, index, "%s does not call %s", caller->name,
                          callee->name);
    return FOUND_FAULT;
}

// The callee may be a library's, or one of the workload's functions that has lost its name.
static Found inspect_call_out(const Walk *walk, int index, Inspection *inspection)
{
    const CodeFunction *caller = walk_function(walk, index - 1);
    if (code_calls_anything(caller) || walk_may_be_handler(walk, index))
        return FOUND_NOTHING;
    inspection_faulty(inspection, walk->stack, index, "this frame is invented: %s calls nothing",
                      caller->name);
    return FOUND_FAULT;
}

// Only the workload can call a function that is neither exported nor pointed to.
static Found inspect_call_in(const Walk *walk, int index, Step step, Inspection *inspection)
{
    const CodeFunction *callee = walk_function(walk, index);
    const Frame *caller = walk->stack->frames[index - 1];
    if (step != STEP_EXACT || (callee->traits & CODE_ENTERED_FROM_ELSEWHERE))
        return FOUND_NOTHING;
    if (frame_is_in_system_library(caller) || frame_start_kind(caller) != START_NONE) {
        inspection_faulty(inspection, walk->stack, index,
                          "the caller of %s is missing: no library can call it", callee->name);
        return FOUND_FAULT;
    }
    const CodeFunction *above = index >= 2 ? walk_function(walk, index - 2) : NULL;
    if (caller->function || !above || !code_can_call(above, callee) ||
        find_between(walk->view->code, above, callee))
        return FOUND_NOTHING;
    inspection_faulty(inspection, walk->stack, index - 1,
                      "this frame is invented: %s calls %s directly", above->name, callee->name);
    return FOUND_FAULT;
}

static Found inspect_call(const Walk *walk, int index, Step step, Inspection *inspection)
{
    bool is_own = walk_function(walk, index);
    if (!walk_function(walk, index - 1))
        return is_own ? inspect_call_in(walk, index, step, inspection) : FOUND_NOTHING;
    return is_own ? inspect_own_call(walk, index, step, inspection)
                  : inspect_call_out(walk, index, inspection);
}

// A page fault can take long anywhere, so a sample in the kernel says nothing of its user leaf.
static Found inspect_leaf(const Walk *walk, Inspection *inspection)
{
    const CodeFunction *leaf = walk_function(walk, walk->leaf);
    if (!leaf || walk->in_kernel)
        return FOUND_NOTHING;
    if (leaf->traits & CODE_LINGERS)
        return FOUND_SOUND;
    inspection_faulty(inspection, walk->stack, walk->leaf,
                      "the leaf is missing or wrong: %s itself runs only for a moment", leaf->name);
    return FOUND_FAULT;
}

static Found inspect_calls(const Walk *walk, Inspection *inspection)
{
    Found found = FOUND_NOTHING;
    for (int i = walk->leaf; i > 0 && found != FOUND_FAULT; i--) {
        if (walk->stack->frames[i - 1]->flags & (FRAME_KERNEL | FRAME_ERROR))
            break;
        Step step = walk_step(walk, i);
        Found call = inspect_call(walk, i, step, inspection);
        found = MAX(found, call);
        // Code that a signal interrupted may have had half a frame.
        bool is_interrupted = call == FOUND_NOTHING && walk_may_be_handler(walk, i);
        if (step == STEP_MAY_STRAY || (is_interrupted && !walk->view->has_tables))
            break;
    }
    return found;
}

// Whether the loss of its leaf, and that of the leaf's caller, would both have been seen.
static bool is_telling(const Walk *walk)
{
    int at = walk->innermost - 1;
    const CodeFunction *leaf = walk_function(walk, walk->innermost);
    const CodeFunction *caller = at >= 0 ? walk_function(walk, at) : NULL;
    if (!leaf || !caller || walk->in_kernel || (caller->traits & CODE_LINGERS) ||
        walk_step(walk, walk->innermost) != STEP_EXACT)
        return false;
    while (at > 0 && (walk->stack->frames[at]->flags & FRAME_INLINED))
        at--;
    const CodeFunction *above = at > 0 ? walk_function(walk, at - 1) : NULL;
    return above ? !code_can_call(above, leaf) : !(leaf->traits & CODE_ENTERED_FROM_ELSEWHERE);
}

// Stacks in which a fault could hide would thin out the whole run's share of faulty ones. So they
// count only beside a fault, whose share of this profile would else be overstated.
static void inspect(const Round *round, Inspection *inspection)
{
    if (round_has_graph(round)) {
        graph_inspect_calls(round, inspection);
        return;
    }
    g_autoptr(CodeView) view = code_view_new(round, inspection);
    g_autoptr(GPtrArray) less_telling = g_ptr_array_new();
    bool found_fault = false;
    for (guint i = 0; view && i < round->stacks->len; i++) {
        Walk walk = walk_of(view, round->stacks->pdata[i]);
        Found found = inspect_calls(&walk, inspection);
        if (walk.leaf >= 0 && found != FOUND_FAULT) {
            Found leaf = inspect_leaf(&walk, inspection);
            found = MAX(found, leaf);
        }
        found_fault |= found == FOUND_FAULT;
        if (found == FOUND_SOUND && is_telling(&walk))
            inspection_sound(inspection, walk.stack);
        else if (found == FOUND_SOUND)
            g_ptr_array_add(less_telling, (gpointer)walk.stack);
    }
    for (guint i = 0; found_fault && i < less_telling->len; i++)
        inspection_sound(inspection, less_telling->pdata[i]);
    if (!found_fault && less_telling->len > 0)
        inspection_right(inspection, "no stack has a call that the workload cannot make");
}

const Aspect call_chain_aspect = {
    .name = "profile/call-chain",
    .rule = "each frame can call the next, and the leaf is code where time is spent",
    .cause = "A frame was doubled, dropped or invented, or has another function's name. Look at "
             "how the first frame joins the unwound ones, at the rule for the marked frame, and "
             "at the order of inlined calls.",
    .gift = {"name from the profiler",
             "a profiler that names the control's frames itself does so everywhere",
             "It did not find the runtime's table of names in this build, and left the frames to "
             "be named from symbols."},
    .inspect = inspect,
};
