#include "harness/judge/graph_checks.h"

#include "harness/judge/code_view.h"
#include "harness/judge/graph_walk.h"

#include <string.h>

static bool may_be_cut(const GraphWalk *walk)
{
    return !walk->has_root || walk->leaf - walk->outermost >= PLAIN_DEPTH;
}

// Whether no frame of the workload can be above the flaw.
static bool is_at_root(const GraphWalk *walk, Flaw flaw)
{
    return flaw.kind == FLAW_CUT && flaw.frame == walk->outermost;
}

// The options under which the stack's root is not in the way.
static unsigned options_past_root(const GraphWalk *walk)
{
    return may_be_cut(walk) || is_at_root(walk, graph_walk_flaw(walk, WALK_FROM_ROOT))
               ? 0
               : WALK_FROM_ROOT;
}

void graph_inspect_roots(const Round *round, double owned_up, Inspection *inspection)
{
    g_autoptr(GraphView) view = graph_view_new(round);
    for (guint i = 0; i < round->stacks->len; i++) {
        GraphWalk walk = graph_walk_of(view, round->stacks->pdata[i]);
        if (walk.outermost < 0 || may_be_cut(&walk))
            continue;
        Flaw flaw = graph_walk_flaw(&walk, WALK_FROM_ROOT);
        if (!is_at_root(&walk, flaw))
            inspection_sound(inspection, walk.stack);
        else if (owned_up >= walk.stack->count)
            owned_up -= walk.stack->count;
        else
            inspection_faulty(inspection, walk.stack, flaw.frame,
                              "the callers of %s are missing, and nothing says so: only the "
                              "workload can call it",
                              flaw.function->name);
    }
}

// ---- Calls

static const GraphFunction *find_between(const Graph *graph, Flaw flaw)
{
    for (guint i = 0; i < graph->functions->len; i++) {
        const GraphFunction *between = graph->functions->pdata[i];
        if (graph_can_call(graph, flaw.other, between) &&
            graph_calls_directly(between, flaw.function))
            return between;
    }
    return NULL;
}

static void report_call(const GraphWalk *walk, Flaw flaw, Inspection *inspection)
{
    const char *caller = flaw.other->name, *callee = flaw.function->name;
    const GraphFunction *between = find_between(walk->view->graph, flaw);
    if (graph_can_call(walk->view->graph, flaw.other, flaw.function))
        inspection_faulty(inspection, walk->stack, flaw.frame - 1,
                          "this frame is invented: %s calls %s directly", caller, callee);
    else if (flaw.other == flaw.function)
        inspection_faulty(inspection, walk->stack, flaw.frame,
                          "%s is doubled: it does not call itself", callee);
    else if (between)
        inspection_faulty(inspection, walk->stack, flaw.frame,
                          "%s does not call %s: a frame such as %s is missing between them", caller,
                          callee, between->name);
    else
        inspection_faulty(inspection, walk->stack, flaw.frame, "%s does not call %s", caller,
                          callee);
}

static void report_place(const GraphWalk *walk, Flaw flaw, Inspection *inspection)
{
    const Sighting *sighting = graph_walk_sighting(walk, flaw.frame);
    const GraphFunction *function = flaw.function;
    uint32_t line = walk->stack->frames[flaw.frame]->line;
    line = line ? line : sighting->named_line;
    if (flaw.kind == FLAW_FILE) {
        inspection_faulty(inspection, walk->stack, flaw.frame,
                          "the profile says %s, but %s is in %s", sighting->file, function->name,
                          function->file);
        return;
    }
    for (guint i = 0; flaw.other && i < function->sites->len; i++) {
        const GraphSite *site = graph_site(function, i);
        if (!site->key || (site->key != flaw.other->key && site->key != flaw.other->group))
            continue;
        inspection_faulty(inspection, walk->stack, flaw.frame,
                          "the profile says line %u, but %s calls %s at %s:%u", line,
                          function->name, flaw.other->name, function->file, site->lines.first);
        return;
    }
    inspection_faulty(inspection, walk->stack, flaw.frame,
                      "the profile says line %u, where %s %s%s: it is at %s:%u to %u", line,
                      function->name,
                      flaw.other                              ? "cannot call "
                      : line_range_has(function->lines, line) ? "spends no time"
                                                              : "has no code",
                      flaw.other ? flaw.other->name : "", function->file, function->lines.first,
                      function->lines.last);
}

static void report(const GraphWalk *walk, Flaw flaw, Inspection *inspection)
{
    if (flaw.kind == FLAW_CALL)
        report_call(walk, flaw, inspection);
    else if (flaw.kind == FLAW_CUT)
        inspection_faulty(inspection, walk->stack, flaw.frame,
                          "the caller of %s is missing: only the workload can call it",
                          flaw.function->name);
    else if (flaw.kind == FLAW_INVENTED && flaw.other)
        inspection_faulty(inspection, walk->stack, flaw.frame,
                          "this frame is invented: %s calls no such code", flaw.other->name);
    else if (flaw.kind == FLAW_INVENTED)
        inspection_faulty(inspection, walk->stack, flaw.frame,
                          "this frame is invented: the workload has no such function");
    else if (flaw.kind == FLAW_LEAF)
        inspection_faulty(inspection, walk->stack, flaw.frame,
                          "the leaf is missing or wrong: %s itself runs only for a moment",
                          flaw.function->name);
    else
        report_place(walk, flaw, inspection);
}

// The callee's function, if the frame before it is one that calls it directly; else NULL.
static const GraphFunction *direct_callee(const GraphWalk *walk, int index)
{
    const GPtrArray *callees = graph_walk_sighting(walk, index)->functions;
    const GPtrArray *callers = graph_walk_sighting(walk, index - 1)->functions;
    return callees->len == 1 && callers->len == 1 &&
                   graph_calls_directly(callers->pdata[0], callees->pdata[0])
               ? callees->pdata[0]
               : NULL;
}

// Another's function can have one name of the workload, but not two of which one calls the other.
static Flaw find_misplaced(const GraphWalk *walk, unsigned options)
{
    for (int i = walk->first + 1; i <= walk->leaf; i++) {
        const Sighting *caller = graph_walk_sighting(walk, i - 1);
        const Sighting *callee = graph_walk_sighting(walk, i);
        if (!caller->is_misfiled || !callee->is_misfiled || callee->role != ROLE_STRANGE)
            continue;
        const GraphFunction *function = direct_callee(walk, i);
        if (function && !g_str_equal(caller->name, callee->name))
            return (Flaw){FLAW_FILE, i, function, NULL};
    }
    return graph_walk_flaw(walk, options | WALK_WITH_PLACES);
}

// A profile that has shown an inlined call as such must show all so. A call that goes through a
// wrapper, or that repeats its caller, is left alone: Go's own profiler starts a location there.
static bool inspect_grouping(const GraphWalk *walk, Inspection *inspection)
{
    const Frame *const *frames = walk->stack->frames;
    for (int i = walk->first + 1; walk->view->marks_inlined && i <= walk->leaf; i++) {
        const GraphFunction *callee = direct_callee(walk, i);
        if (!callee || !(callee->traits & GRAPH_ONLY_INLINED) ||
            (frames[i]->flags & (FRAME_INLINED | FRAME_NAMED_BY_US)) ||
            frames[i]->function == frames[i - 1]->function)
            continue;
        inspection_faulty(inspection, walk->stack, i,
                          "%s is inlined into its caller, but is not in its caller's location",
                          callee->name);
        return false;
    }
    return true;
}

static bool has_any_line(const GraphWalk *walk)
{
    for (int i = walk->first; i <= walk->leaf; i++)
        if (walk->stack->frames[i]->line && graph_walk_sighting(walk, i)->functions->len > 0 &&
            !(walk->stack->frames[i]->flags & FRAME_NAMED_BY_US))
            return true;
    return false;
}

// Only in the main process: a child may run a copy whose table of names is damaged.
static void inspect_names(const Round *round, const GraphWalk *walk, Inspection *inspection)
{
    if (walk->outermost < 0 || !round_is_of_main_process(round, walk->stack))
        return;
    bool is_ours = walk->stack->frames[walk->innermost]->flags & FRAME_NAMED_BY_US;
    inspection_gift(inspection, walk->stack, is_ours ? walk->innermost : -1);
}

void graph_inspect_calls(const Round *round, Inspection *inspection)
{
    g_autoptr(GraphView) view = graph_view_new(round);
    for (guint i = 0; i < round->stacks->len; i++) {
        GraphWalk walk = graph_walk_of(view, round->stacks->pdata[i]);
        inspect_names(round, &walk, inspection);
        unsigned options = options_past_root(&walk);
        Flaw flaw = graph_walk_flaw(&walk, options);
        // Where profile/source-lines has nothing to judge, a file is part of a frame's name.
        if (!flaw.kind && !has_any_line(&walk))
            flaw = find_misplaced(&walk, options);
        if (flaw.kind)
            report(&walk, flaw, inspection);
        else if (walk.outermost >= 0 && inspect_grouping(&walk, inspection))
            inspection_sound(inspection, walk.stack);
    }
}

// ---- Places

// A leaf can be at an instruction that has no line, and a call cannot.
static void inspect_missing_lines(const GraphWalk *walk, Inspection *inspection)
{
    int lacking = -1;
    for (int i = walk->outermost; i < walk->innermost; i++) {
        const Sighting *sighting = graph_walk_sighting(walk, i);
        const Frame *frame = walk->stack->frames[i];
        if (sighting->role == ROLE_OWN && !frame->line && !(frame->flags & FRAME_NAMED_BY_US) &&
            sighting->functions->len == 1 &&
            ((const GraphFunction *)sighting->functions->pdata[0])->lines.last != 0)
            lacking = i;
    }
    if (lacking >= 0 || has_any_line(walk))
        inspection_gift(inspection, walk->stack, lacking);
}

// If the frames themselves are wrong, that is the call chain's to say.
void graph_inspect_places(const Round *round, Inspection *inspection)
{
    if (round->evidence->code->graph->is_doubted) {
        inspection_cannot(inspection, RESULT_SKIP,
                          "the workload was built after this run; vouch for it with --workload");
        return;
    }
    g_autoptr(GraphView) view = graph_view_new(round);
    for (guint i = 0; i < round->stacks->len; i++) {
        GraphWalk walk = graph_walk_of(view, round->stacks->pdata[i]);
        inspect_missing_lines(&walk, inspection);
        unsigned options = options_past_root(&walk);
        if (!has_any_line(&walk) || graph_walk_flaw(&walk, options).kind)
            continue;
        Flaw flaw = find_misplaced(&walk, options);
        if (flaw.kind)
            report(&walk, flaw, inspection);
        else
            inspection_sound(inspection, walk.stack);
    }
}
