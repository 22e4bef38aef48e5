// Holds the file and line of each of the workload's frames against its DWARF: a caller has the
// place of a call to the next frame, and a leaf that of code where time is spent.
#include "harness/judge/code_view.h"
#include "harness/judge/graph_checks.h"
#include "harness/judge/stack_aspects.h"
#include "harness/model/place.h"

#include <string.h>

// What a frame was doing, as far as the rest of its stack tells.
typedef struct {
    enum {
        DOING_ANYTHING,
        DOING_WORK,
        DOING_ANY_CALL,
        DOING_THIS_CALL,
    } kind;
    const CodeFunction *callee;
} Doing;

static Doing doing_of(const Walk *walk, int index)
{
    if (index == walk->leaf)
        return (Doing){walk->in_kernel ? DOING_ANYTHING : DOING_WORK, NULL};
    if (walk_may_be_handler(walk, index + 1))
        return (Doing){DOING_ANYTHING, NULL};
    const CodeFunction *callee = walk_function(walk, index + 1);
    bool is_exact = callee && walk_step(walk, index + 1) == STEP_EXACT;
    return is_exact ? (Doing){DOING_THIS_CALL, callee} : (Doing){DOING_ANY_CALL, NULL};
}

static bool link_fits(const CodeLink *link, Doing doing)
{
    switch (doing.kind) {
    case DOING_WORK:
        return link->kind == LINK_LOOP;
    case DOING_ANY_CALL:
        return link->kind != LINK_LOOP && link->kind != LINK_LEAF;
    case DOING_THIS_CALL:
        return code_link_leads_to(link, doing.callee);
    default:
        return true;
    }
}

typedef enum {
    PLACE_UNKNOWN,
    PLACE_RIGHT,
    PLACE_WRONG,
} Verdict;

static unsigned distance(const CodePlace *place, const Frame *frame)
{
    return place->line > frame->line ? place->line - frame->line : frame->line - place->line;
}

// With no link that fits, the frames themselves are wrong, and that is the call chain's to say.
static Verdict judge_place(const CodeFunction *function, const Frame *frame, Doing doing,
                           const CodePlace **nearest)
{
    bool may_be_anywhere = false;
    *nearest = NULL;
    for (guint i = 0; i < function->links->len; i++) {
        const CodeLink *link = function->links->pdata[i];
        if (!link_fits(link, doing))
            continue;
        if (frame_is_at(frame, link->place.file, link->place.line))
            return PLACE_RIGHT;
        may_be_anywhere |= link->place.line == 0;
        if (!*nearest || distance(&link->place, frame) < distance(*nearest, frame))
            *nearest = &link->place;
    }
    return *nearest && !may_be_anywhere ? PLACE_WRONG : PLACE_UNKNOWN;
}

static void report(Inspection *inspection, const Walk *walk, int index, Doing doing,
                   const CodePlace *nearest)
{
    static const char *const verbs[] = {"has code", "spends its time", "makes a call", "calls "};
    const Frame *frame = walk->stack->frames[index];
    const char *file = frame->file ? frame->file : "line", *slash = strrchr(file, '/');
    inspection_faulty(inspection, walk->stack, index,
                      "the profile says %s:%u, but %s %s%s at %s:%u", slash ? slash + 1 : file,
                      frame->line, walk_function(walk, index)->name, verbs[doing.kind],
                      doing.callee ? doing.callee->name : "", nearest->file, nearest->line);
}

static void inspect_stack(const Walk *walk, Inspection *inspection)
{
    bool any_is_right = false;
    int without_line = -1;
    for (int i = walk->leaf; i >= 0; i--) {
        const Frame *frame = walk->stack->frames[i];
        const CodeFunction *function = walk_function(walk, i);
        if (function && !(frame->flags & FRAME_NAMED_BY_US)) {
            Doing doing = doing_of(walk, i);
            const CodePlace *nearest;
            Verdict verdict = judge_place(function, frame, doing, &nearest);
            if (verdict == PLACE_WRONG && !frame->line) {
                without_line = i;
            } else if (verdict == PLACE_WRONG) {
                report(inspection, walk, i, doing, nearest);
                return;
            }
            any_is_right |= verdict == PLACE_RIGHT;
        }
        if (walk_step(walk, i) == STEP_MAY_STRAY)
            break;
    }
    if (any_is_right)
        inspection_sound(inspection, walk->stack);
    if (any_is_right || without_line >= 0)
        inspection_gift(inspection, walk->stack, without_line);
}

static void inspect(const Round *round, Inspection *inspection)
{
    if (round_has_graph(round)) {
        graph_inspect_places(round, inspection);
        return;
    }
    g_autoptr(CodeView) view = code_view_new(round, inspection);
    for (guint i = 0; view && i < round->stacks->len; i++) {
        Walk walk = walk_of(view, round->stacks->pdata[i]);
        inspect_stack(&walk, inspection);
    }
}

const Aspect source_lines_aspect = {
    .name = "profile/source-lines",
    .rule = "a leaf has the file and line of its instruction, and a caller those of its call",
    .cause = "A caller is looked up one byte before its return address. The line table gives the "
             "place of the innermost inlined function only; each level around it takes "
             "DW_AT_call_file and DW_AT_call_line from the call inside it.",
    .gift = {"source line", "a profiler that gives lines in the control gives them everywhere",
             "The lines of the marked frame were not found or not read. Look at where this case "
             "keeps them, and in what form."},
    .needs = ABILITY_LINES,
    .inspect = inspect,
};
