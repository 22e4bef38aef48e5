#include "harness/judge/suspects.h"

#include "harness/model/abilities.h"
#include "harness/model/result.h"

#include <string.h>

enum {
    STACKS_SHOWN = 3,
    MANY_SUSPECTS = 4096,
    FRAMES_AT_THE_ENDS = 4,
    FRAMES_AROUND_PARTING = 3,
};

// Stacks that read the same are one suspect.
typedef struct {
    NearStack shown;
    double weight;
    guint order;
} Suspect;

struct Suspects {
    GHashTable *by_text;
    double heaviest_newcomer;
};

static void suspect_free(gpointer data)
{
    Suspect *suspect = data;
    g_strfreev(suspect->shown.frames);
    g_free(suspect->shown.note);
    g_free(suspect);
}

Suspects *suspects_new(void)
{
    Suspects *suspects = g_new0(Suspects, 1);
    suspects->by_text = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, suspect_free);
    return suspects;
}

void suspects_free(Suspects *suspects)
{
    if (!suspects)
        return;
    g_hash_table_unref(suspects->by_text);
    g_free(suspects);
}

// Unnamed frames go without their addresses, which would split one fault into many rare stacks.
static char *frame_label(const Frame *frame, bool with_module)
{
    GString *label = g_string_new(frame->function ? frame->function : "(no name)");
    const char *path = frame->module ? frame->module->path : NULL;
    if (frame->flags & FRAME_KERNEL) {
        g_string_append(label, "@kernel");
    } else if (path && *path && (with_module || !frame->function)) {
        const char *slash = strrchr(path, '/');
        g_string_append_printf(label, "@%s", slash ? slash + 1 : path);
    }
    if (frame->flags & FRAME_INLINED)
        g_string_append(label, " (inlined)");
    return g_string_free(label, FALSE);
}

static bool is_worth_showing(int index, int depth, int parts_at)
{
    return index < FRAMES_AT_THE_ENDS || index >= depth - FRAMES_AT_THE_ENDS ||
           (parts_at >= 0 && ABS(index - parts_at) <= FRAMES_AROUND_PARTING);
}

// An interrupt that a sample fell into tells nothing, unless the pattern is about the kernel.
static int depth_without_kernel(const Stack *stack)
{
    uint32_t depth = stack->depth;
    while (depth > 0 && (stack->frames[depth - 1]->flags & FRAME_KERNEL))
        depth--;
    return (int)(depth ? depth : stack->depth);
}

// `needs` are the pattern's, and say what is worth showing.
static NearStack abridge(const Stack *stack, int parts_at, unsigned needs)
{
    NearStack shown = {.parts_at = -1};
    GPtrArray *labels = g_ptr_array_new();
    int depth = needs & ABILITY_KERNEL_FRAMES ? (int)stack->depth : depth_without_kernel(stack);
    for (int i = 0; i < depth; i++) {
        int dull = 0;
        while (i + dull < depth && !is_worth_showing(i + dull, depth, parts_at))
            dull++;
        if (dull > FRAMES_AROUND_PARTING) {
            g_ptr_array_add(labels, g_strdup_printf("(%d more frames)", dull));
            i += dull - 1;
            continue;
        }
        if (i == parts_at)
            shown.parts_at = (int)labels->len;
        g_ptr_array_add(labels, frame_label(stack->frames[i], needs & ABILITY_MODULES));
    }
    if (depth == 0)
        g_ptr_array_add(labels, g_strdup("(no frames)"));
    g_ptr_array_add(labels, NULL);
    shown.frames = (GStrv)g_ptr_array_free(labels, FALSE);
    return shown;
}

// Only a few are shown. So once there are many, a further one must outweigh all before it.
static bool admit(Suspects *suspects, double weight)
{
    bool is_heaviest = weight > suspects->heaviest_newcomer;
    suspects->heaviest_newcomer = MAX(suspects->heaviest_newcomer, weight);
    return is_heaviest || g_hash_table_size(suspects->by_text) < MANY_SUSPECTS;
}

static void add(Suspects *suspects, const Stack *stack, unsigned needs, int parts_at,
                const char *note, double weight)
{
    NearStack shown = abridge(stack, parts_at, needs);
    g_autofree char *text = g_strjoinv("\n", shown.frames);
    Suspect *suspect = g_hash_table_lookup(suspects->by_text, text);
    if (suspect) {
        g_strfreev(shown.frames);
    } else if (!admit(suspects, stack->count * weight)) {
        g_strfreev(shown.frames);
        return;
    } else {
        shown.note = g_strdup(note);
        suspect = g_new(Suspect, 1);
        *suspect = (Suspect){shown, .order = g_hash_table_size(suspects->by_text)};
        g_hash_table_insert(suspects->by_text, g_steal_pointer(&text), suspect);
    }
    suspect->shown.count += stack->count;
    suspect->weight += stack->count * weight;
}

void suspects_add_miss(Suspects *suspects, const Stack *stack, const Pattern *pattern,
                       bool accounted_for)
{
    // A common stack with nothing in common, such as one without names, can still be the answer.
    static const double weight_of_a_stranger = 0.1, discount_if_accounted_for = 0.25;
    Parting parting = pattern_parting(pattern, stack);
    double weight = accounted_for ? parting.closeness * discount_if_accounted_for
                                  : parting.closeness + weight_of_a_stranger;
    if (weight > 0 && accounted_for)
        add(suspects, stack, pattern_needs(pattern), -1, "this stack is right for another phase",
            weight);
    else if (weight > 0)
        add(suspects, stack, pattern_needs(pattern), parting.frame, parting.note, weight);
    g_free(parting.note);
}

void suspects_add_match(Suspects *suspects, const Stack *stack, const Pattern *pattern,
                        const char *note)
{
    add(suspects, stack, pattern_needs(pattern), note ? pattern_match_end(pattern, stack) : -1,
        note, 1);
}

void suspects_add_fault(Suspects *suspects, const Stack *stack, int frame, unsigned needs,
                        const char *note)
{
    bool is_in_kernel = frame >= depth_without_kernel(stack);
    add(suspects, stack, needs | (is_in_kernel ? ABILITY_KERNEL_FRAMES : 0), frame, note, 1);
}

static gint heaviest_first(gconstpointer left, gconstpointer right)
{
    const Suspect *a = left, *b = right;
    if (a->weight != b->weight)
        return a->weight > b->weight ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

void suspects_pick(const Suspects *suspects, GPtrArray *near_stacks)
{
    g_autoptr(GList) all = g_list_sort(g_hash_table_get_values(suspects->by_text), heaviest_first);
    for (GList *link = all; link && near_stacks->len < STACKS_SHOWN; link = link->next)
        g_ptr_array_add(near_stacks, near_stack_copy(&((Suspect *)link->data)->shown));
}
