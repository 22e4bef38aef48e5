// The levels are those of the bundled cases. Where a correct profiler may stop, or may have no name
// for a frame, the `must` check asks only for what is left, and a `should` check for all.
#include "harness/hunt/write_expectation.h"

#include "harness/hunt/traits.h"

#include <string.h>

#define PUT(...) g_string_append_printf(out, __VA_ARGS__)

enum {
    DEPTH_ALWAYS_KEPT = 8
};

// The outermost step that a profiler must reach, or should; -1 for the root. Code without rules may
// have spoilt any register, so nothing is asked beyond an overlay.
static int first_certain_step(const Plan *plan, const Path *path, bool is_lenient)
{
    for (int i = path->length - 1; i >= 0; i--) {
        const Step *step = &path->steps[i];
        if (plan_overlays(plan, path, i))
            return i + 1;
        if (!is_lenient)
            continue;
        if (step->call == CALL_SIGNAL_STACK || binary_is_fleeting(plan_binary_of(plan, path, i)))
            return i + 1;
        if (step->shape == SHAPE_LARGE || step->shape == SHAPE_DEEP)
            return i;
    }
    return -1;
}

static bool runs_outside_its_symbol(const Plan *plan, const Path *path, int index)
{
    return path->steps[index].assembly.edge == EDGE_BEFORE_WORK || plan_overlays(plan, path, index);
}

static bool is_nameless(const Plan *plan, const Path *path, int index, bool is_lenient)
{
    Symbols symbols = plan_binary_of(plan, path, index)->symbols;
    return runs_outside_its_symbol(plan, path, index) ||
           (path->steps[index].is_static &&
            (symbols == SYMBOLS_STRIPPED || (symbols == SYMBOLS_DEBUG_FILE && is_lenient)));
}

static void add_root(GPtrArray *words, const Path *path)
{
    if (path->event != EVENT_THREAD && path->event != EVENT_LEADER_EXIT)
        g_ptr_array_add(words, g_strdup("main"));
    g_ptr_array_add(words, g_strdup_printf("start_path%u", path->label));
    g_ptr_array_add(words, g_strdup("ft_walk"));
    g_ptr_array_add(words, g_strdup("ft_walk_once"));
}

// Nothing need begin with a gap, and two are one.
static void add_gap(GPtrArray *words)
{
    if (words->len && !g_str_equal(words->pdata[words->len - 1], "..."))
        g_ptr_array_add(words, g_strdup("..."));
}

// Compilers add to the names of local symbols: "f.cold", "f.lto_priv.0".
static StepName word_of(const Path *path, int index)
{
    StepName word = step_name(path, index);
    if (path->steps[index].shape == SHAPE_COLD || path->steps[index].is_static)
        g_strlcat(word.text, "*", sizeof word.text);
    return word;
}

static void add_frame(GPtrArray *words, const char *name, unsigned depth)
{
    g_ptr_array_add(words, depth > 1           ? g_strdup_printf("\"%s{%u}\"", name, depth)
                           : strchr(name, '*') ? g_strdup_printf("\"%s\"", name)
                                               : g_strdup(name));
}

static char *join(GPtrArray *words, const char *separator)
{
    g_ptr_array_add(words, NULL);
    return g_strjoinv(separator, (char **)words->pdata);
}

// `hidden` has a bit for each inlined step that the profiler does not show.
static char *pattern_of(const Plan *plan, const Path *path, bool is_lenient, unsigned hidden)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    int first = first_certain_step(plan, path, is_lenient);
    if (first < 0)
        add_root(words, path);
    for (int i = MAX(first, 0); i < path->length; i++) {
        const Step *step = &path->steps[i];
        bool has_no_name = is_nameless(plan, path, i, is_lenient);
        if (step->call == CALL_TAIL || hidden >> i & 1)
            ;
        else if (has_no_name && is_lenient)
            add_gap(words);
        else
            add_frame(words, has_no_name ? "*" : word_of(path, i).text,
                      i == first ? MIN(step_depth(step), DEPTH_ALWAYS_KEPT) : step_depth(step));
        if (step_calls_through_libc(step))
            add_gap(words);
    }
    Shape leaf = path->steps[path->length - 1].shape;
    if (leaf == SHAPE_IN_STUB)
        g_ptr_array_add(words, g_strdup("ft_spin_in_stub"));
    else if (g_str_equal(words->pdata[words->len - 1], "..."))
        g_ptr_array_remove_index(words, words->len - 1);
    else if (leaf != SHAPE_BRIEF_CALLS)
        g_ptr_array_add(words, g_strdup("$"));
    return join(words, ", ");
}

static char *patterns_of(const Plan *plan, const Path *path, bool is_lenient)
{
    unsigned inlined = 0;
    for (int i = 0; i < path->length; i++)
        inlined |= (unsigned)(path->steps[i].shape == SHAPE_INLINED) << i;
    GString *out = g_string_new(NULL);
    for (unsigned hidden = 0; hidden <= inlined; hidden++) {
        g_autofree char *pattern =
            hidden & ~inlined ? NULL : pattern_of(plan, path, is_lenient, hidden);
        if (pattern)
            PUT("      - [%s]\n", pattern);
    }
    return g_string_free(out, FALSE);
}

static void begin_check(GString *out, const Path *path, const char *kind)
{
    PUT("  - name: path%u-%s\n    of: [\"path%u_*\"]\n", path->label, kind, path->label);
}

// A profiler need not name a library that is gone, but must not name it as the next one there.
static void add_other_libraries(GPtrArray *patterns, const Plan *plan, const Path *path)
{
    if (!binary_is_fleeting(&plan->modules[path->library]))
        return;
    for (const Path *other = plan->paths; other < plan->paths + plan->path_count; other++)
        if (other->library && other->library != path->library)
            g_ptr_array_add(patterns, g_strdup_printf("[\"path%u_*\"]", other->label));
}

// The names that a gap or an optional inlined call would let through.
static void write_names_check(GString *out, const Plan *plan, const Path *path)
{
    g_autoptr(GPtrArray) patterns = g_ptr_array_new_with_free_func(g_free);
    add_other_libraries(patterns, plan, path);
    int last_named = 0;
    bool idles = false;
    for (int i = 0; i < path->length; i++) {
        idles |= path->steps[i].idles != 0;
        if (runs_outside_its_symbol(plan, path, i))
            g_ptr_array_add(patterns, g_strdup_printf("[%s]", step_name(path, i).text));
        else
            last_named = i;
    }
    if (idles)
        g_ptr_array_add(patterns, g_strdup("[ft_idle]"));
    if (!patterns->len)
        return;
    g_autofree char *wrong = join(patterns, ", ");
    PUT("  - name: path%u-own-names\n    of: [\"%s\"]\n    never: [%s]\n", path->label,
        word_of(path, last_named).text, wrong);
}

static void write_checks(GString *out, const Plan *plan, const Path *path)
{
    g_autofree char *certain = patterns_of(plan, path, true);
    g_autofree char *whole = patterns_of(plan, path, false);
    begin_check(out, path, PATH_CHECK_STACK);
    PUT("    stack:\n%s", certain);
    if (!g_str_equal(certain, whole)) {
        begin_check(out, path, "whole-stack");
        PUT("    level: should\n    stack:\n%s", whole);
    }
    write_names_check(out, plan, path);
}

char *write_expectation(const Plan *plan, const Palette *palette)
{
    g_autoptr(GArray) traits = traits_of_plan(plan, palette);
    g_autofree char *described = traits_describe(traits);
    g_autofree char *needs = names_of_bits(ability_names, traits_needs(traits));
    GString *out = g_string_new(NULL);
    PUT("title: A generated program with %s\n", described);
    PUT("parallel: false\n");
    if (*needs)
        PUT("needs: [%s]\n", needs);
    PUT("checks:\n  - name: " CHECK_SAMPLED "\n    phase: work\n    stack: [\"path*\"]\n");
    for (unsigned i = 0; i < plan->path_count; i++)
        write_checks(out, plan, &plan->paths[i]);
    return g_string_free(out, FALSE);
}

char *write_true_stack(const Plan *plan, const Path *path)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    add_root(words, path);
    for (int i = 0; i < path->length; i++) {
        const Step *step = &path->steps[i];
        GString *out = g_string_new(step_name(path, i).text);
        if (step_depth(step) > 1)
            PUT(" (%u times)", step_depth(step));
        if (step->shape == SHAPE_INLINED)
            PUT(" (inlined)");
        if (runs_outside_its_symbol(plan, path, i))
            PUT(" (code that this symbol does not cover, so it has no name)");
        if (step->shape == SHAPE_IN_STUB)
            PUT(" > ft_spin_in_stub > (a PLT stub)");
        if (step_calls_through_libc(step))
            PUT(" > (the C library and the callback)");
        if (step->call == CALL_TAIL)
            g_string_free(out, TRUE);
        else
            g_ptr_array_add(words, g_string_free(out, FALSE));
    }
    return join(words, " > ");
}
