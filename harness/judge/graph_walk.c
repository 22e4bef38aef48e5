#include "harness/judge/graph_walk.h"

// One way to read the frames so far.
typedef struct {
    const GraphFunction *function; // the last of the workload's; NULL if it may be any
    int frame;                     // its frame; -1 if it has none
    enum {
        SINCE_NOTHING, // or only glue
        SINCE_CALL,    // it has called strange code
        SINCE_RUNTIME, // the runtime does something of its own there, such as collecting
    } since;
} Reading;

typedef struct {
    const GraphWalk *walk;
    bool with_places;
    int may_skip_to; // a frame whose caller may be missing, or -1
    GArray *next;    // of Reading
    Flaw flaw;       // the likeliest, should there be none
} Step;

GraphWalk graph_walk_of(const GraphView *view, const Stack *stack)
{
    GraphWalk walk = {view, stack, .leaf = (int)stack->depth - 1, .outermost = -1, .innermost = -1};
    for (; walk.leaf >= 0 && (stack->frames[walk.leaf]->flags & (FRAME_KERNEL | FRAME_ERROR));
         walk.leaf--)
        walk.in_kernel = true;
    for (walk.first = walk.leaf + 1; walk.first > 0; walk.first--) {
        const Sighting *sighting = graph_walk_sighting(&walk, walk.first - 1);
        bool may_stray = !view->has_tables && (sighting->is_native || !sighting->name);
        if (may_stray || (stack->frames[walk.first - 1]->flags & (FRAME_KERNEL | FRAME_ERROR)))
            break;
        if (sighting->role == ROLE_OWN) {
            walk.outermost = walk.first - 1;
            walk.innermost = MAX(walk.innermost, walk.outermost);
        }
    }
    walk.has_root = walk.first == 0;
    for (uint32_t i = walk.leaf + 1; i < stack->depth; i++)
        walk.has_root &= !(stack->frames[i]->flags & FRAME_ERROR);
    return walk;
}

static bool any_has(const GPtrArray *functions, unsigned traits)
{
    for (guint i = 0; i < functions->len; i++)
        if (((const GraphFunction *)functions->pdata[i])->traits & traits)
            return true;
    return false;
}

// Profilers follow frame pointers through compiled code, and so miss the caller of a function that
// has not built its frame. That is rare only in one that loops, and is seldom called.
static int find_half_built(const GraphWalk *walk)
{
    int at = walk->leaf;
    while (at >= walk->first && graph_walk_sighting(walk, at)->functions->len == 0)
        at--;
    if (!walk->view->graph->is_compiled || at < walk->first)
        return -1;
    while (at > walk->first && (walk->stack->frames[at]->flags & FRAME_INLINED))
        at--;
    const GPtrArray *functions = graph_walk_sighting(walk, at)->functions;
    unsigned traits = GRAPH_CALLED_OFTEN | (walk->view->has_tables ? 0 : GRAPH_FRAMELESS);
    return any_has(functions, traits) ? at : -1;
}

static void add(Step *step, Reading reading)
{
    for (guint i = 0; i < step->next->len; i++) {
        const Reading *known = &g_array_index(step->next, Reading, i);
        if (known->function == reading.function && known->since == reading.since &&
            known->frame == reading.frame)
            return;
    }
    g_array_append_val(step->next, reading);
}

// A reading that has got as far as a place says most, and then the one with the latest frame.
static void note(Step *step, Flaw flaw)
{
    bool had_place = step->flaw.kind >= FLAW_LINE, has_caller = step->flaw.other != NULL;
    if (step->flaw.kind == FLAW_NONE || (!had_place && (flaw.kind >= FLAW_LINE || !has_caller)))
        step->flaw = flaw;
}

// 0 if the frame's line is not to be judged.
static uint32_t line_of(const Step *step, Reading reading)
{
    if (!step->with_places || reading.frame < 0 || step->walk->view->gives_first_lines)
        return 0;
    const Frame *frame = step->walk->stack->frames[reading.frame];
    bool is_fallback =
        step->walk->view->graph->has_lazy_lines && frame->line == reading.function->lines.first;
    return is_fallback || (frame->flags & FRAME_NAMED_BY_US) ? 0 : frame->line;
}

// A frame that hides inlined calls may have the place of any of them.
static bool is_in_hidden_code(const Step *step, Reading reading)
{
    const GPtrArray *hidden = graph_view_hidden(step->walk->view, reading.function, false);
    const Sighting *sighting = graph_walk_sighting(step->walk, reading.frame);
    uint32_t line = line_of(step, reading);
    for (guint i = 1; i < hidden->len; i++) {
        const GraphFunction *function = hidden->pdata[i];
        if (sighting_is_in_file(sighting, function) &&
            (!line || line_range_has(function->lines, line)))
            return true;
    }
    return false;
}

static bool leads_through_hidden(const Graph *graph, const GraphFunction *caller,
                                 const GraphSite *site, const GPtrArray *hidden)
{
    for (guint i = 1; i < hidden->len; i++)
        if (graph_site_leads_to(graph, caller, site, hidden->pdata[i]))
            return true;
    return false;
}

static bool can_go_on(Step *step, Reading reading, const GraphFunction *callee, int index)
{
    const GraphFunction *caller = reading.function;
    if (!caller || (callee->traits & GRAPH_INTERRUPTS))
        return true;
    const Graph *graph = step->walk->view->graph;
    const GPtrArray *hidden =
        graph_view_hidden(step->walk->view, caller, index == step->may_skip_to);
    bool by_hidden = false, is_possible = false;
    for (guint i = 1; i < hidden->len && !by_hidden; i++)
        by_hidden = graph_can_call(graph, hidden->pdata[i], callee);
    uint32_t line = line_of(step, reading);
    for (guint i = 0; reading.since != SINCE_RUNTIME && i < caller->sites->len; i++) {
        const GraphSite *site = graph_site(caller, i);
        bool fits = (graph_site_leads_to(graph, caller, site, callee) &&
                     (reading.since == SINCE_NOTHING || site->kind == SITE_REACHES)) ||
                    (by_hidden && leads_through_hidden(graph, caller, site, hidden));
        if (fits && (!line || line_range_has(site->lines, line)))
            return true;
        is_possible |= fits;
    }
    if (is_possible && by_hidden && is_in_hidden_code(step, reading))
        return true;
    if (is_possible)
        note(step, (Flaw){FLAW_LINE, reading.frame, caller, callee});
    else if (caller == graph->outside)
        note(step, (Flaw){FLAW_CUT, index, callee, NULL});
    else
        note(step, (Flaw){FLAW_CALL, index, callee, caller});
    return false;
}

// Whether the place could be that of this function at all.
static bool is_placed(Step *step, Reading reading)
{
    if (!step->with_places)
        return true;
    const Sighting *sighting = graph_walk_sighting(step->walk, reading.frame);
    uint32_t line = line_of(step, reading), named_line = sighting->named_line;
    LineRange lines = reading.function->lines;
    if ((!sighting->is_misfiled && (!line || line_range_has(lines, line)) &&
         (!named_line || line_range_has(lines, named_line))) ||
        ((line || sighting->is_misfiled) && is_in_hidden_code(step, reading)))
        return true;
    note(step, (Flaw){sighting->is_misfiled ? FLAW_FILE : FLAW_LINE, reading.frame,
                      reading.function, NULL});
    return false;
}

static void step_to_function(Step *step, const GArray *readings, const GraphFunction *function,
                             int index)
{
    for (guint i = 0; i < readings->len; i++) {
        if (!can_go_on(step, g_array_index(readings, Reading, i), function, index))
            continue;
        Reading reading = {function, index, SINCE_NOTHING};
        if (is_placed(step, reading))
            add(step, reading);
        return;
    }
}

static void step_to_strange(Step *step, Reading reading, int index)
{
    const GraphWalk *walk = step->walk;
    const Sighting *sighting = graph_walk_sighting(walk, index);
    if (!reading.function || reading.since != SINCE_NOTHING) {
        add(step, reading);
        return;
    }
    bool may_skip = walk->view->graph->is_compiled && index > walk->innermost;
    if (any_has(graph_view_hidden(walk->view, reading.function, may_skip), GRAPH_REACHES_OUT))
        add(step, (Reading){reading.function, reading.frame, SINCE_CALL});
    else if (sighting->may_be_native || walk->view->graph->has_hooks)
        add(step, (Reading){reading.function, reading.frame, SINCE_RUNTIME});
    else
        note(step, (Flaw){FLAW_INVENTED, index, NULL, reading.function});
}

static void step_to_frame(Step *step, const GArray *readings, int index)
{
    const Sighting *sighting = graph_walk_sighting(step->walk, index);
    if (sighting->role == ROLE_STAND_IN) {
        add(step, (Reading){NULL, -1, SINCE_NOTHING});
        return;
    }
    if (sighting->role == ROLE_INVENTED) {
        note(step, (Flaw){FLAW_INVENTED, index, NULL, NULL});
        return;
    }
    for (guint i = 0; i < sighting->functions->len; i++)
        step_to_function(step, readings, sighting->functions->pdata[i], index);
    for (guint i = 0; sighting->role != ROLE_OWN && i < readings->len; i++) {
        Reading reading = g_array_index(readings, Reading, i);
        if (sighting->role == ROLE_STRANGE) {
            step_to_strange(step, reading, index);
            continue;
        }
        add(step, reading);
        if (reading.function && reading.since == SINCE_NOTHING)
            add(step, (Reading){reading.function, reading.frame, SINCE_RUNTIME});
    }
}

// A compiler moves code between lines. And a page fault can take long anywhere.
static bool can_end(Step *step, Reading reading)
{
    const GraphWalk *walk = step->walk;
    const GraphFunction *leaf = reading.function;
    if (!leaf || reading.frame < 0 || reading.frame != walk->leaf || walk->in_kernel)
        return true;
    const GPtrArray *hidden = graph_view_hidden(walk->view, leaf, false);
    if (!any_has(hidden, GRAPH_LINGERS)) {
        note(step, (Flaw){FLAW_LEAF, walk->leaf, leaf, NULL});
        return false;
    }
    uint32_t line = line_of(step, reading);
    if (!line || walk->view->graph->is_compiled || hidden->len > 1 ||
        (leaf->traits & (GRAPH_CALLED_OFTEN | GRAPH_LIBRARY | GRAPH_ROOT)))
        return true;
    for (guint i = 0; i < leaf->sites->len; i++)
        if (graph_site(leaf, i)->kind != SITE_CALLS &&
            line_range_has(graph_site(leaf, i)->lines, line))
            return true;
    note(step, (Flaw){FLAW_LINE, walk->leaf, leaf, NULL});
    return false;
}

Flaw graph_walk_flaw(const GraphWalk *walk, unsigned options)
{
    g_autoptr(GArray) readings = g_array_new(FALSE, FALSE, sizeof(Reading));
    g_autoptr(GArray) spare = g_array_new(FALSE, FALSE, sizeof(Reading));
    Step step = {walk, options & WALK_WITH_PLACES, find_half_built(walk), .next = spare};
    Reading start = {options & WALK_FROM_ROOT ? walk->view->graph->outside : NULL, -1, SINCE_CALL};
    g_array_append_val(readings, start);
    // A far-fetched reading may outlive the right one, which ended at a wrong place.
    Flaw of_place = {0};
    for (int i = walk->first; i <= walk->leaf; i++) {
        step_to_frame(&step, readings, i);
        of_place = step.flaw.kind >= FLAW_LINE ? step.flaw : of_place;
        if (step.next->len == 0)
            return of_place.kind ? of_place : step.flaw;
        g_array_append_vals(g_array_set_size(readings, 0), step.next->data, step.next->len);
        g_array_set_size(step.next, 0);
        step.flaw = (Flaw){0};
    }
    for (guint i = 0; i < readings->len; i++)
        if (can_end(&step, g_array_index(readings, Reading, i)))
            return (Flaw){0};
    return step.flaw;
}
