#include "harness/model/sequence.h"

#include "harness/model/glob.h"
#include "harness/model/place.h"

#include <string.h>

// ---- Parsing

// Takes a last "{N}" off the text. Other braces belong to the name, as in "{closure#0}".
static bool take_repeat(Element *element, GError **error)
{
    element->repeat = 1;
    char *brace = strrchr(element->text, '{');
    size_t digits = brace ? strspn(brace + 1, G_CSET_DIGITS) : 0;
    if (digits == 0 || strcmp(brace + 1 + digits, "}") != 0)
        return true;
    guint64 repeat = g_ascii_strtoull(brace + 1, NULL, 10);
    if (repeat < 1 || repeat > SEQUENCE_MAX_STEPS)
        return error_input(error, "in '%s', the number of frames must be from 1 to %d",
                           element->text, SEQUENCE_MAX_STEPS);
    element->repeat = repeat;
    *brace = '\0';
    return true;
}

// The text without a last "@line=MARKER". Free it.
static char *take_marker(Element *element)
{
    const char *at = g_strrstr(element->text, "@line=");
    if (!at)
        return g_strdup(element->text);
    element->marker = g_strdup(at + strlen("@line="));
    return at == element->text ? g_strdup("*") : g_strndup(element->text, at - element->text);
}

static bool parse_element(Element *element, const char *word, GError **error)
{
    element->text = g_strdup(word);
    if (!take_repeat(element, error))
        return false;
    if (g_str_equal(element->text, "<error>"))
        return true;
    g_autofree char *text = take_marker(element);
    if (element->marker && !element->marker[strspn(element->marker, G_CSET_DIGITS)])
        return error_input(error,
                           "in '%s', name the line by a marker: end it in a comment such as `// "
                           "line=hot`, and write @line=hot",
                           word);
    static const char *const no_frames[] = {"", "...", "^", "$", NULL};
    if (g_strv_contains(no_frames, text) || g_str_has_suffix(text, "@"))
        return error_input(error, "'%s' is no frame: write FUNCTION or FUNCTION@MODULE", word);

    // "@plt" ends the name of a stub; it is no module.
    const char *at = strrchr(text, '@');
    if (!at || g_str_equal(at, "@plt")) {
        element->function = g_strdup(text);
        return true;
    }
    element->function = at == text ? g_strdup("*") : g_strndup(text, at - text);
    element->kernel = g_str_equal(at, "@kernel");
    element->module = element->kernel ? NULL : g_strdup(at + 1);
    return true;
}

void element_set_spellings(Element *element, Spellings spellings)
{
    if (!element->function)
        return;
    spelling_clear(&element->spelling);
    element->spellings = spellings;
    element->spelling = spelling_of(spellings, element->function);
}

static bool parse_words(Sequence *sequence, GError **error)
{
    bool after_gap = false;
    for (char **word = sequence->words; *word; word++) {
        if (g_str_equal(*word, "...")) {
            after_gap = true;
        } else if (g_str_equal(*word, "^")) {
            if (!word[1] || word != sequence->words)
                return error_input(error, "'^' can only come first, before a frame");
            sequence->at_root = !g_str_equal(word[1], "...");
        } else if (g_str_equal(*word, "$")) {
            if (word[1] || word == sequence->words + sequence->at_root)
                return error_input(error, "'$' can only come last, after a frame");
            sequence->at_leaf = !after_gap;
        } else {
            Element *element = &sequence->elements[sequence->element_count++];
            element->after_gap = after_gap;
            after_gap = false;
            if (!parse_element(element, *word, error))
                return false;
            element_set_spellings(element, (Spellings){0});
            sequence->steps += element->repeat;
            sequence->sees_kernel |= element->kernel;
        }
    }
    if (sequence->at_leaf && sequence->sees_kernel)
        return error_input(error, "'$' is the innermost user frame, so it cannot follow @kernel");
    if (sequence->steps > SEQUENCE_MAX_STEPS)
        return error_input(error, "a pattern can span at most %d frames", SEQUENCE_MAX_STEPS);
    return true;
}

Sequence *sequence_new(const char *const *words, GError **error)
{
    guint count = g_strv_length((char **)words);
    if (count == 0 || count > SEQUENCE_MAX_WORDS) {
        error_input(error, "a pattern lists from 1 to %d frames", SEQUENCE_MAX_WORDS);
        return NULL;
    }
    g_autoptr(Sequence) sequence = g_new0(Sequence, 1);
    sequence->words = g_strdupv((char **)words);
    sequence->elements = g_new0(Element, count);
    return parse_words(sequence, error) ? g_steal_pointer(&sequence) : NULL;
}

void sequence_free(Sequence *sequence)
{
    if (!sequence)
        return;
    for (unsigned i = 0; i < sequence->element_count; i++) {
        g_free(sequence->elements[i].text);
        g_free(sequence->elements[i].function);
        spelling_clear(&sequence->elements[i].spelling);
        g_free(sequence->elements[i].module);
        g_free(sequence->elements[i].marker);
        g_free(sequence->elements[i].file);
    }
    g_free(sequence->elements);
    g_strfreev(sequence->words);
    g_free(sequence);
}

// ---- One frame

static bool module_matches(const char *glob, const Module *module)
{
    static const char deleted[] = " (deleted)";
    if (!module || !module->path || !*module->path)
        return false;
    const char *slash = strchr(glob, '/') ? NULL : strrchr(module->path, '/');
    const char *name = slash ? slash + 1 : module->path;
    size_t length = strlen(name) - (g_str_has_suffix(name, deleted) ? strlen(deleted) : 0);
    return glob_matches(glob, name, length);
}

static bool function_matches(const Element *element, const char *name)
{
    return glob_matches(element->function, name, strlen(name)) ||
           ((spelling_is_decorated(element->spellings, name) ||
             spelling_is_decorated(element->spellings, element->function)) &&
            *name && spelling_matches(element->spellings, &element->spelling, name));
}

bool element_matches(const Element *element, const Frame *frame)
{
    bool is_error = frame->flags & FRAME_ERROR;
    if (is_error || !element->function)
        return is_error && !element->function;
    const char *name = frame->function ? frame->function : "";
    return element->kernel == ((frame->flags & FRAME_KERNEL) != 0) &&
           function_matches(element, name) &&
           (!element->module || module_matches(element->module, frame->module)) &&
           (!element->marker || frame_is_at(frame, element->file, element->line));
}

// ---- A stack. All ways to match are followed at once, as a set of states in which bit i means
// "i steps fit so far". So each frame is looked at once, whatever the pattern.

enum {
    WORD_BITS = 64,
    MAX_STATE_WORDS = SEQUENCE_MAX_STEPS / WORD_BITS + 1,
};

static void set_bits(uint64_t *bits, unsigned first, unsigned count)
{
    while (count > 0) {
        unsigned shift = first % WORD_BITS, here = MIN(count, WORD_BITS - shift);
        bits[first / WORD_BITS] |= (UINT64_MAX >> (WORD_BITS - here)) << shift;
        first += here;
        count -= here;
    }
}

static bool has_bit(const uint64_t *bits, unsigned index)
{
    return bits[index / WORD_BITS] >> (index % WORD_BITS) & 1;
}

// Marks the states that may pass over any frame: at a gap, and at an end that is not tied down.
static void mark_waiting(const Sequence *sequence, Direction direction, uint64_t *states)
{
    bool forward = direction == TOWARDS_LEAF;
    unsigned step = 0;
    for (unsigned i = 0; i < sequence->element_count; step += sequence->elements[i++].repeat)
        if ((i == 0 && !sequence->at_root) || sequence->elements[i].after_gap)
            set_bits(states, forward ? step : sequence->steps - step, 1);
    if (!sequence->at_leaf)
        set_bits(states, forward ? sequence->steps : 0, 1);
}

// Marks the states whose next step this frame fits.
static void mark_fitting(const Sequence *sequence, Direction direction, const Frame *frame,
                         uint64_t *states)
{
    unsigned step = 0;
    for (unsigned i = 0; i < sequence->element_count; step += sequence->elements[i++].repeat) {
        unsigned repeat = sequence->elements[i].repeat;
        if (element_matches(&sequence->elements[i], frame))
            set_bits(states, direction == TOWARDS_LEAF ? step : sequence->steps - step - repeat,
                     repeat);
    }
}

Progress sequence_search(const Sequence *sequence, const Stack *stack, Direction direction)
{
    size_t words = sequence->steps / WORD_BITS + 1, size = words * sizeof(uint64_t);
    uint64_t states[MAX_STATE_WORDS], waiting[MAX_STATE_WORDS], fitting[MAX_STATE_WORDS];
    memset(states, 0, size);
    memset(waiting, 0, size);
    mark_waiting(sequence, direction, waiting);
    states[0] = 1;

    Progress progress = {.frame = -1};
    for (uint32_t seen = 0; seen < stack->depth; seen++) {
        uint32_t index = direction == TOWARDS_LEAF ? seen : stack->depth - 1 - seen;
        const Frame *frame = stack->frames[index];
        if ((frame->flags & FRAME_KERNEL) && !sequence->sees_kernel)
            continue;
        memset(fitting, 0, size);
        mark_fitting(sequence, direction, frame, fitting);

        // Correct profilers differ on showing inlined frames, so every state may pass over one.
        uint64_t optional = frame->flags & FRAME_INLINED ? UINT64_MAX : 0, carry = 0;
        for (size_t i = 0; i < words; i++) {
            uint64_t advancing = states[i] & fitting[i];
            states[i] = (states[i] & (waiting[i] | optional)) | advancing << 1 | carry;
            carry = advancing >> (WORD_BITS - 1);
        }
        if (progress.steps < sequence->steps && has_bit(states, progress.steps + 1))
            progress = (Progress){.steps = progress.steps + 1, .frame = (int)index};
    }
    progress.matched = has_bit(states, sequence->steps);
    return progress;
}
