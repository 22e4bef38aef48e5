// Looks at the root of each stack: nothing lies above a thread's entry point, and a stack that is
// easy to unwind reaches it, or says that it does not.
#include "harness/judge/code_view.h"
#include "harness/judge/graph_checks.h"
#include "harness/judge/stack_aspects.h"

// Some formats put the process or the thread at the root, as if it were a frame.
static bool is_label(const Walk *walk, int index)
{
    const Frame *frame = walk->stack->frames[index];
    if (frame->address || frame->flags || walk_function(walk, index) ||
        frame_start_kind(frame) != START_NONE)
        return false;
    return frame->function ? !frame->module : frame->module && !frame_is_in_system_library(frame);
}

// Kernel frames at the root are profile/kernel-stack's to report.
static int first_frame(const Walk *walk)
{
    int first = 0;
    while (first <= walk->leaf &&
           (is_label(walk, first) || (walk->stack->frames[first]->flags & FRAME_KERNEL)))
        first++;
    return first;
}

static bool is_marked_as_cut(const Walk *walk)
{
    for (int i = 0; i <= walk->leaf; i++)
        if (walk->stack->frames[i]->flags & FRAME_ERROR)
            return true;
    return false;
}

// The index of the innermost entry point, or -1. A thread that makes another is in clone too.
static int find_entry(const Walk *walk)
{
    StartFrame below = START_NONE;
    for (int i = walk->leaf; i >= 0; i--) {
        const Frame *frame = walk->stack->frames[i];
        StartFrame kind = frame_start_kind(frame);
        bool is_alias = i > 0 && (frame->flags & FRAME_INLINED) &&
                        frame_start_kind(walk->stack->frames[i - 1]) == kind;
        if (is_alias)
            continue;
        if (kind == START_PROCESS || (kind == START_CLONE && below == START_THREAD))
            return i;
        below = kind;
    }
    return -1;
}

// The index of a frame of the C library's start-up that repeats the one above it, or -1.
static int find_doubled_start(const Walk *walk)
{
    const Frame *const *frames = walk->stack->frames;
    for (int i = 1; i <= walk->leaf; i++)
        if (frames[i]->function == frames[i - 1]->function && !(frames[i]->flags & FRAME_INLINED) &&
            frame_start_kind(frames[i]) != START_NONE)
            return i;
    return -1;
}

// The index of the workload's outermost frame, if no profiler has an excuse to stop at it or
// before it; else -1.
static int outermost_of_plain_stack(const Walk *walk)
{
    int i = walk->leaf;
    for (; i >= 0 && walk_function(walk, i); i--)
        if (walk_step(walk, i) != STEP_EXACT || (walk_function(walk, i)->traits & CODE_LARGE_FRAME))
            return -1;
    for (int above = 0; above < i; above++)
        if (walk_function(walk, above))
            return -1;
    return i < walk->leaf && walk->leaf < PLAIN_DEPTH ? i + 1 : -1;
}

static bool is_main(const Walk *walk, int index)
{
    const CodeFunction *function = walk_function(walk, index);
    return function && g_str_equal(function->name, "main");
}

// A profiler may leave out the C library's start-up, but then it does so in every stack.
static bool shows_start_up(const CodeView *view, const GPtrArray *stacks)
{
    for (guint i = 0; i < stacks->len; i++) {
        Walk walk = walk_of(view, stacks->pdata[i]);
        int first = first_frame(&walk);
        if (first <= walk.leaf && frame_start_kind(walk.stack->frames[first]) == START_PROCESS)
            return true;
    }
    return false;
}

typedef struct {
    enum {
        ROOT_UNKNOWN,
        ROOT_WHOLE,
        ROOT_CUT,     // the stack ends too soon
        ROOT_DROPPED, // it reaches the entry point, but lacks a frame on the way
        ROOT_DOUBLED,
        ROOT_INVENTED, // a frame lies above the entry point
    } kind;
    int frame;
} Root;

// A walk along frame pointers ends at the C library's first frame, or at junk above it. So unless
// other stacks reach _start, only one that got further shows that the profiler could go on.
static Root root_of_plain_stack(const Walk *walk, int outermost, bool with_start_up)
{
    int first = first_frame(walk), above = outermost - first;
    const Frame *frame = walk->stack->frames[first];
    StartFrame root = frame_start_kind(frame);
    int due = walk->view->has_tables ? (int)walk->view->code->fewest_start_up_frames : 0;
    bool got_further = above > 1 && (root != START_NONE || frame_is_in_system_library(frame));
    bool can_go_on = due > 0 && (with_start_up || got_further);
    if (!is_main(walk, outermost)) {
        bool is_private = !(walk_function(walk, outermost)->traits & CODE_ENTERED_FROM_ELSEWHERE);
        bool is_cut = above == 0 ? is_private : can_go_on && root == START_THREAD;
        return (Root){is_cut ? ROOT_CUT : ROOT_UNKNOWN, first};
    }
    if (!can_go_on || above >= due)
        return (Root){ROOT_UNKNOWN, -1};
    return root == START_PROCESS ? (Root){ROOT_DROPPED, outermost} : (Root){ROOT_CUT, first};
}

// A walk along frame pointers is at its end when it reaches the C library.
static bool reaches_the_library(const Walk *walk)
{
    for (int i = 0; i <= walk->leaf; i++)
        if (walk_function(walk, i))
            return walk_function(walk, i)->traits & CODE_ENTERED_FROM_ELSEWHERE;
    return false;
}

static Root root_of(const Walk *walk, bool with_start_up)
{
    if (is_marked_as_cut(walk))
        return (Root){ROOT_UNKNOWN, -1};
    int doubled = find_doubled_start(walk), entry = find_entry(walk);
    if (doubled >= 0)
        return (Root){ROOT_DOUBLED, doubled};
    if (entry > first_frame(walk))
        return (Root){ROOT_INVENTED, entry - 1};
    int outermost = outermost_of_plain_stack(walk);
    Root root = {ROOT_UNKNOWN, -1};
    if (outermost >= 0)
        root = root_of_plain_stack(walk, outermost, with_start_up);
    // Where other stacks reach _start, one that stops at the C library may hide a fault.
    bool may_stop_at_library = !with_start_up || !walk->view->has_tables;
    if (root.kind == ROOT_UNKNOWN &&
        (entry >= 0 || (may_stop_at_library && reaches_the_library(walk))))
        root.kind = ROOT_WHOLE;
    return root;
}

static void report(Inspection *inspection, const Stack *stack, Root root)
{
    static const char *const notes[] = {
        [ROOT_CUT] = "the stack ends here, before its entry point, and nothing says so",
        [ROOT_DROPPED] = "a frame of the C library is missing between _start and main",
        [ROOT_DOUBLED] = "this frame is doubled",
        [ROOT_INVENTED] = "this frame is invented: it lies above the entry point",
    };
    if (root.kind == ROOT_WHOLE)
        inspection_sound(inspection, stack);
    else if (root.kind != ROOT_UNKNOWN)
        inspection_faulty(inspection, stack, root.frame, "%s", notes[root.kind]);
}

// These have used their part of the counter, which must not excuse other stacks besides.
static double count_marked(const GPtrArray *stacks)
{
    double count = 0;
    for (guint i = 0; i < stacks->len; i++) {
        const Stack *stack = stacks->pdata[i];
        Walk walk = {.stack = stack, .leaf = (int)stack->depth - 1};
        while (walk.leaf >= 0 && (stack->frames[walk.leaf]->flags & (FRAME_KERNEL | FRAME_ERROR)))
            walk.leaf--;
        count += is_marked_as_cut(&walk) ? stack->count : 0;
    }
    return count;
}

// The workload's functions that this profiler has shown below an entry point.
static GHashTable *list_rooted(const CodeView *view, const GPtrArray *stacks)
{
    GHashTable *rooted = g_hash_table_new(NULL, NULL);
    for (guint i = 0; view->has_tables && i < stacks->len; i++) {
        Walk walk = walk_of(view, stacks->pdata[i]);
        for (int at = find_entry(&walk); at >= 0 && at <= walk.leaf; at++)
            if (walk_function(&walk, at))
                g_hash_table_add(rooted, (gpointer)walk_function(&walk, at));
    }
    return rooted;
}

// A thread's function is a fair root, but not if the profiler goes beyond it in other stacks.
static bool stops_short_of_others(const Walk *walk, GHashTable *rooted)
{
    int first = first_frame(walk);
    return !is_marked_as_cut(walk) && outermost_of_plain_stack(walk) == first &&
           !walk_may_be_handler(walk, first) &&
           g_hash_table_contains(rooted, walk_function(walk, first));
}

static void inspect(const Round *round, Inspection *inspection)
{
    // Whole, or counted: a profiler that marks no stack can still own up to the cut ones.
    double owned_up;
    round_counter(round, COUNTER_UNWIND_FAILED, NULL, &owned_up);
    owned_up -= count_marked(round->stacks) + count_marked(round->warm_up);
    if (round_has_graph(round)) {
        graph_inspect_roots(round, owned_up, inspection);
        return;
    }
    g_autoptr(CodeView) view = code_view_new(round, inspection);
    if (!view)
        return;
    bool with_start_up = shows_start_up(view, round->stacks);
    g_autoptr(GHashTable) rooted = list_rooted(view, round->stacks);
    g_autoptr(GPtrArray) could_hide_a_cut = g_ptr_array_new();
    bool has_other_fault = false;
    for (guint i = 0; i < round->stacks->len; i++) {
        Walk walk = walk_of(view, round->stacks->pdata[i]);
        Root root = stops_short_of_others(&walk, rooted) ? (Root){ROOT_CUT, first_frame(&walk)}
                                                         : root_of(&walk, with_start_up);
        if (root.kind == ROOT_CUT && owned_up >= walk.stack->count)
            owned_up -= walk.stack->count;
        else if (root.kind == ROOT_WHOLE && outermost_of_plain_stack(&walk) < 0)
            g_ptr_array_add(could_hide_a_cut, (gpointer)walk.stack);
        else
            report(inspection, walk.stack, root);
        has_other_fault |= root.kind > ROOT_CUT;
    }
    // They would thin out the share of cut stacks, but any other fault shows in them too.
    for (guint i = 0; has_other_fault && i < could_hide_a_cut->len; i++)
        inspection_sound(inspection, could_hide_a_cut->pdata[i]);
    if (could_hide_a_cut->len > 0)
        inspection_right(inspection, "no stack has a frame above its entry point");
}

const Aspect entry_point_aspect = {
    .name = "profile/entry-point",
    .rule = "a stack begins at its thread's entry point, unless the profiler says that it is cut",
    .cause = "The unwinder stops a step late or early. A stack ends where the rule for the return "
             "address is `undefined`, or where the frame pointer is 0; the frame that has this "
             "rule still belongs to it.",
    .inspect = inspect,
};
