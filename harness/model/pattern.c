#include "harness/model/pattern.h"

#include "harness/model/abilities.h"

#include <string.h>

struct Pattern {
    GPtrArray *sequences;
    GString *text;
};

Pattern *pattern_new(void)
{
    Pattern *pattern = g_new(Pattern, 1);
    pattern->sequences = g_ptr_array_new_with_free_func((GDestroyNotify)sequence_free);
    pattern->text = g_string_new(NULL);
    return pattern;
}

void pattern_free(Pattern *pattern)
{
    if (!pattern)
        return;
    g_ptr_array_unref(pattern->sequences);
    g_string_free(pattern->text, TRUE);
    g_free(pattern);
}

bool pattern_add(Pattern *pattern, const char *const *words, GError **error)
{
    Sequence *sequence = sequence_new(words, error);
    if (!sequence)
        return false;
    g_autofree char *list = g_strjoinv(", ", sequence->words);
    g_string_append_printf(pattern->text, "%s[%s]", pattern->text->len ? " or " : "", list);
    g_ptr_array_add(pattern->sequences, sequence);
    return true;
}

static Progress first_match(const Pattern *pattern, const Stack *stack)
{
    for (guint i = 0; i < pattern->sequences->len; i++) {
        Progress progress = sequence_search(pattern->sequences->pdata[i], stack, TOWARDS_LEAF);
        if (progress.matched)
            return progress;
    }
    return (Progress){.frame = -1};
}

bool pattern_matches(const Pattern *pattern, const Stack *stack)
{
    return first_match(pattern, stack).matched;
}

int pattern_match_end(const Pattern *pattern, const Stack *stack)
{
    return first_match(pattern, stack).frame;
}

// ---- Where a stack parts from it

// The element that holds this step, counted from the end at which the search began.
static const Element *element_at(const Sequence *sequence, Direction direction, unsigned step)
{
    if (direction == TOWARDS_ROOT)
        step = sequence->steps - 1 - step;
    const Element *element = sequence->elements;
    for (; step >= element->repeat; element++)
        step -= element->repeat;
    return element;
}

// The index of the next frame that the search could not pass over, or -1. Where only inlined frames
// are left, it is the first of them: the stack does not end before it.
static int next_frame(const Sequence *sequence, const Stack *stack, int index, Direction direction)
{
    uint32_t hidden = FRAME_INLINED | (sequence->sees_kernel ? 0 : FRAME_KERNEL);
    int first_inlined = -1;
    for (index += direction; index >= 0 && index < (int)stack->depth; index += direction) {
        uint32_t flags = stack->frames[index]->flags & hidden;
        if (!flags)
            return index;
        if (flags == FRAME_INLINED && first_inlined < 0)
            first_inlined = index;
    }
    return first_inlined;
}

static int find_element(const Element *element, const Stack *stack)
{
    for (uint32_t i = 0; i < stack->depth; i++)
        if (element_matches(element, stack->frames[i]))
            return (int)i;
    return -1;
}

static bool has_only_another_line(const Element *element, const Frame *frame)
{
    Element anywhere = *element;
    anywhere.marker = NULL;
    return element_matches(&anywhere, frame) && !element_matches(element, frame);
}

static char *note_on_line(const Element *element, const Frame *frame)
{
    const char *file = frame->file ? frame->file : "line", *slash = strrchr(file, '/');
    g_autofree char *given = frame->line
                                 ? g_strdup_printf("%s:%u", slash ? slash + 1 : file, frame->line)
                                 : g_strdup("no line");
    return g_strdup_printf("this has %s, but line=%s is %s:%u", given, element->marker,
                           element->file, element->line);
}

// A stack that has the right frames with a wrong line is as close as any can be.
static Parting part_at_a_line(const Sequence *sequence, const Stack *stack)
{
    for (unsigned i = sequence->element_count; i-- > 0;) {
        const Element *element = &sequence->elements[i];
        int frame =
            element->marker && find_element(element, stack) < 0 ? (int)stack->depth - 1 : -1;
        for (; frame >= 0; frame--)
            if (has_only_another_line(element, stack->frames[frame]))
                return (Parting){1, frame, note_on_line(element, stack->frames[frame])};
    }
    return (Parting){0};
}

static Parting part_after(const Sequence *sequence, const Stack *stack, Progress progress,
                          Direction direction)
{
    bool to_root = direction == TOWARDS_ROOT;
    const Element *found = element_at(sequence, direction, progress.steps - 1);
    int next = next_frame(sequence, stack, progress.frame, direction);
    Parting parting = {.frame = next < 0 ? progress.frame : next};
    if (progress.steps == sequence->steps) {
        parting.note = g_strdup_printf("%s should be the %s frame", found->text,
                                       to_root ? "outermost" : "innermost");
        return parting;
    }
    const Element *wanted = element_at(sequence, direction, progress.steps);
    if (wanted == found) {
        unsigned count = 1;
        while (count < progress.steps &&
               element_at(sequence, direction, progress.steps - 1 - count) == found)
            count++;
        parting.note = g_strdup_printf("%s should come %u times in a row, but stops after %u",
                                       found->text, found->repeat, count);
    } else if ((to_root ? found : wanted)->after_gap) {
        parting.frame = progress.frame;
        parting.note = g_strdup_printf("%s is not among its %s", wanted->text,
                                       to_root ? "callers" : "callees");
    } else if (next < 0) {
        parting.note = g_strdup_printf("the stack ends here, without the %s %s",
                                       to_root ? "caller" : "callee", wanted->text);
    } else {
        parting.note = g_strdup_printf("this should be %s, %s %s", wanted->text,
                                       to_root ? "the caller of" : "called by", found->text);
    }
    return parting;
}

// For a stack that has neither end of the sequence.
static Parting part_in_the_middle(const Sequence *sequence, const Stack *stack)
{
    for (unsigned i = 0; i < sequence->element_count; i++) {
        int frame = find_element(&sequence->elements[i], stack);
        if (frame >= 0)
            return (Parting){
                .closeness = 1.0 / sequence->element_count,
                .frame = frame,
                .note = g_strdup_printf("%s is not among its callers", sequence->elements[0].text),
            };
    }
    return (Parting){.frame = -1, .note = g_strdup("no frame of the pattern is in this stack")};
}

static Parting sequence_parting(const Sequence *sequence, const Stack *stack)
{
    Parting at_a_line = part_at_a_line(sequence, stack);
    if (at_a_line.note)
        return at_a_line;
    Progress inwards = sequence_search(sequence, stack, TOWARDS_LEAF);
    Progress outwards = sequence_search(sequence, stack, TOWARDS_ROOT);
    if (inwards.steps == 0 && outwards.steps == 0)
        return part_in_the_middle(sequence, stack);
    // Stacks are unwound from the leaf, so a tie is told from that end.
    Parting parting = outwards.steps >= inwards.steps
                          ? part_after(sequence, stack, outwards, TOWARDS_ROOT)
                          : part_after(sequence, stack, inwards, TOWARDS_LEAF);
    parting.closeness = (double)MAX(inwards.steps, outwards.steps) / sequence->steps;
    return parting;
}

Parting pattern_parting(const Pattern *pattern, const Stack *stack)
{
    Parting best = {.closeness = -1};
    for (guint i = 0; i < pattern->sequences->len; i++) {
        Parting parting = sequence_parting(pattern->sequences->pdata[i], stack);
        bool closer = parting.closeness > best.closeness;
        g_free(closer ? best.note : parting.note);
        if (closer)
            best = parting;
    }
    return best;
}

// ---- What it says

const char *pattern_text(const Pattern *pattern)
{
    return pattern->text->str;
}

unsigned pattern_needs(const Pattern *pattern)
{
    unsigned needs = 0;
    for (guint i = 0; i < pattern->sequences->len; i++) {
        const Sequence *sequence = pattern->sequences->pdata[i];
        for (unsigned j = 0; j < sequence->element_count; j++) {
            const Element *element = &sequence->elements[j];
            needs |= (element->module ? ABILITY_MODULES : 0) |
                     (element->kernel ? ABILITY_KERNEL_FRAMES : 0) |
                     (element->marker ? ABILITY_LINES : 0) |
                     (element->function ? 0 : ABILITY_ERROR_FRAMES);
        }
    }
    return needs;
}

static bool names_a_function(const Sequence *sequence)
{
    for (unsigned i = 0; i < sequence->element_count; i++)
        if (sequence->elements[i].function && !strpbrk(sequence->elements[i].function, "*?"))
            return true;
    return false;
}

bool pattern_names_a_function(const Pattern *pattern)
{
    for (guint i = 0; i < pattern->sequences->len; i++)
        if (!names_a_function(pattern->sequences->pdata[i]))
            return false;
    return true;
}

static gboolean has_all_words(gconstpointer part, gconstpointer whole)
{
    for (char **word = ((const Sequence *)part)->words; *word; word++)
        if (!g_strv_contains((const char *const *)((const Sequence *)whole)->words, *word))
            return FALSE;
    return TRUE;
}

bool pattern_is_part_of(const Pattern *part, const Pattern *whole)
{
    for (guint i = 0; i < whole->sequences->len; i++)
        if (!g_ptr_array_find_with_equal_func(part->sequences, whole->sequences->pdata[i],
                                              has_all_words, NULL))
            return false;
    return true;
}

void pattern_list_functions(const Pattern *pattern, GPtrArray *functions)
{
    for (guint i = 0; i < pattern->sequences->len; i++) {
        const Sequence *sequence = pattern->sequences->pdata[i];
        for (unsigned j = 0; j < sequence->element_count; j++) {
            const char *function = sequence->elements[j].function;
            if (function && function[strspn(function, "*?")] &&
                !g_ptr_array_find_with_equal_func(functions, function, g_str_equal, NULL))
                g_ptr_array_add(functions, g_strdup(function));
        }
    }
}

void pattern_list_elements(const Pattern *pattern, GPtrArray *elements)
{
    for (guint i = 0; pattern && i < pattern->sequences->len; i++) {
        const Sequence *sequence = pattern->sequences->pdata[i];
        for (unsigned j = 0; j < sequence->element_count; j++)
            g_ptr_array_add(elements, &sequence->elements[j]);
    }
}

void pattern_note_line(Pattern *pattern, size_t line)
{
    Sequence *last = pattern->sequences->pdata[pattern->sequences->len - 1];
    for (unsigned i = 0; i < last->element_count; i++)
        last->elements[i].written_at = line;
}
