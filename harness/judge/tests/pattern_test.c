#include "harness/judge/tests/fixtures.h"
#include "harness/model/glob.h"
#include "harness/model/sequence.h"

#include <fnmatch.h>
#include <string.h>

static bool matches(const char *words, const char *frames)
{
    g_autoptr(Pattern) pattern = fixture_pattern(words, NULL);
    g_autoptr(Profile) profile = profile_new();
    assert_non_null(pattern);
    return pattern_matches(pattern, fixture_add_stack(profile, frames, (Stack){0}));
}

static void patterns_match_as_documented(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *name, *pattern, *stack;
        bool matches;
    } rows[] = {
        {"may begin anywhere", "b c", "a;b;c;d", true},
        {"frames are adjacent", "a c", "a;b;c", false},
        {"order counts", "b a", "a;b", false},
        {"the whole name", "work", "worker", false},
        {"a false start", "a a b", "a;a;a;b", true},
        {"a gap of none", "a ... b", "a;b", true},
        {"a gap of several", "a ... b", "a;x;!;b", true},
        {"a star has no name too", "a * b", "a;_;b", true},
        {"any name needs one", "a ?* b", "a;_;b", false},
        {"a star is no error mark", "* b", "!;b", false},
        {"an error mark", "<error> b", "!;b", true},
        {"a repeat", "a w{3} b", "a;w;w;w;b", true},
        {"a repeat too few", "a w{3} b", "a;w;w;b", false},
        {"a repeat too many", "a w{3} b", "a;w;w;w;w;b", false},
        {"other braces are a name", "{closure#0}", "{closure#0}", true},
        {"brackets are no class", "operator[]", "operator[]", true},
        {"the root", "^ a b", "a;b;c", true},
        {"a frame above the root", "^ a b", "_;a;b", false},
        {"an error mark above the root", "^ a", "!;a", false},
        {"a root that comes again", "^ a b", "a;a;b", false},
        {"a gap after the start", "^ ... b", "a;b", true},
        {"both ends", "^ a ... c $", "a;b;c;sys+k", true},
        {"the leaf", "a $", "a;b", false},
        {"a gap before the end", "a ... $", "a;b", true},
        {"the leaf under the kernel", "a $", "a;sys+k", true},
        {"kernel frames are hidden", "sys", "a;sys+k", false},
        {"a star is no kernel frame", "a *", "a;sys+k", false},
        {"a kernel frame", "a sys@kernel", "a;sys+k", true},
        {"kernel frames are adjacent", "a read@kernel", "a;sys+k;read+k", false},
        {"a user frame is not the kernel's", "*@kernel", "a", false},
        {"a module's base name", "*@libc.so*", "_@/lib/libc.so.6", true},
        {"not its folder", "*@lib", "f@/lib/libc.so.6", false},
        {"its whole path", "f@/lib/*", "f@/lib/libc.so.6", true},
        {"a deleted module", "f@app", "f@/tmp/app (deleted)", true},
        {"an unknown module", "f@*", "f", false},
        {"a stub is no module", "a strlen@plt", "a;strlen@plt", true},
        {"an inlined frame between", "a b $", "a;x+i;b;y+i", true},
        {"an inlined frame by name", "a x b", "a;x+i;b", true},
        {"a missing inlined frame", "a x b", "a;b", false},
        {"alternatives", "x | a b", "a;b", true},
        {"a character of two bytes", "caf?", "café", true},
        {"no frames", "*", "", false},
        {"anything", "...", "", true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        if (matches(rows[i].pattern, rows[i].stack) != rows[i].matches)
            fail_msg("%s", rows[i].name);
}

static void bad_patterns_are_refused(void **state G_GNUC_UNUSED)
{
    static const char *const patterns[] = {
        "$",
        "a $ b",
        "a{0}",
        "a{99999999999999999999}",
        "a{9000} b{9000}",
        "...{2}",
        "a@ b",
        "a@kernel $",
        "{3}",
        "^",
        "a ^ b",
        "^ $",
        "^{2} a",
        "a@line=",
        "a@line=12",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Pattern) pattern = fixture_pattern(patterns[i], &error);
        if (pattern || !error)
            fail_msg("%s", patterns[i]);
    }
}

static void partings_say_where_and_how(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *pattern, *stack;
        int frame;
        const char *note;
    } rows[] = {
        {"a b c", "m;a;c", 1, "this should be b, the caller of c"},
        {"a b c", "b;c", 0, "the stack ends here, without the caller a"},
        {"a b c", "m;a;b;_", 3, "this should be c, called by b"},
        {"a b c", "a;b;sys+k", 1, "the stack ends here, without the callee c"},
        {"a b c", "a;b;d+i;sys+k", 2, "this should be c, called by b"},
        {"^ a b", "x;a;b", 0, "a should be the outermost frame"},
        {"a ... c", "x;c", 1, "a is not among its callers"},
        {"a b $", "a;b;x", 2, "b should be the innermost frame"},
        {"a w{5} c", "w;w;w;c", 0, "w should come 5 times in a row, but stops after 3"},
        {"a b c", "x;b;y", 1, "a is not among its callers"},
        {"a b", "x", -1, "no frame of the pattern is in this stack"},
        {"x y | a b c", "b;c", 0, "the stack ends here, without the caller a"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Pattern) pattern = fixture_pattern(rows[i].pattern, NULL);
        g_autoptr(Profile) profile = profile_new();
        Parting parting =
            pattern_parting(pattern, fixture_add_stack(profile, rows[i].stack, (Stack){0}));
        assert_string_equal(parting.note, rows[i].note);
        assert_int_equal(parting.frame, rows[i].frame);
        g_free(parting.note);
    }
}

static char *repeated(const char *text, int times, const char *end)
{
    GString *all = g_string_new(NULL);
    while (times-- > 0)
        g_string_append(all, text);
    return g_string_free(g_string_append(all, end), FALSE);
}

// A matcher that backtracks would not finish these.
static void long_and_hostile_patterns_finish(void **state G_GNUC_UNUSED)
{
    g_autofree char *deep = repeated("w;", 2000, "leaf");
    g_autofree char *gaps = repeated("w ... ", 100, "x");
    g_autofree char *stars = repeated("*a", 100, "b");
    g_autofree char *name = repeated("a", 5000, "");
    assert_true(matches("w{2000} leaf", deep));
    assert_false(matches("w{2001} leaf", deep));
    assert_false(matches(gaps, deep));
    assert_false(matches(stars, name));
}

// The rules, tried in every way, word by word.
static bool slow_match(char **words, const Frame *const *frames, uint32_t left, bool sees_kernel)
{
    if (!*words)
        return true;
    bool is_gap = g_str_equal(*words, "...");
    if (is_gap && slow_match(words + 1, frames, left, sees_kernel))
        return true;
    if (left == 0)
        return g_str_equal(*words, "$");
    const Frame *frame = *frames;
    bool in_kernel = frame->flags & FRAME_KERNEL;
    if ((is_gap || (frame->flags & FRAME_INLINED) || (in_kernel && !sees_kernel)) &&
        slow_match(words, frames + 1, left - 1, sees_kernel))
        return true;
    g_autofree char *name =
        g_strconcat(frame->function ? frame->function : "", in_kernel ? "@kernel" : "", NULL);
    bool fits = frame->flags & FRAME_ERROR ? g_str_equal(*words, "<error>")
                : in_kernel                ? g_str_equal(*words, name)
                                           : fnmatch(*words, name, 0) == 0;
    return fits && slow_match(words + 1, frames + 1, left - 1, sees_kernel);
}

static char *random_list(GRand *random, const char *const *choices, int most, const char *separator)
{
    GString *list = g_string_new(NULL);
    for (int left = g_rand_int_range(random, 1, most + 1); left > 0; left--)
        g_string_append_printf(
            list, "%s%s", list->len ? separator : "",
            choices[g_rand_int_range(random, 0, (int)g_strv_length((char **)choices))]);
    return g_string_free(list, FALSE);
}

static void the_matcher_agrees_with_a_slow_one(void **state G_GNUC_UNUSED)
{
    static const char *const words[] = {"a",   "a",       "b",        "*",    "?*", "...",
                                        "...", "<error>", "k@kernel", "a{2}", NULL};
    static const char *const frames[] = {"a", "a", "a", "b", "b", "_", "!", "a+i", "k+k", NULL};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int matched = 0, trials = 20000;
    for (int i = 0; i < trials; i++) {
        g_autofree char *body = random_list(random, words, 4, " ");
        g_autofree char *frame_text = random_list(random, frames, 9, ";");
        bool sees_kernel = strstr(body, "@kernel");
        g_autoptr(GString) text = g_string_new(body);
        g_string_append(text, !sees_kernel && g_rand_boolean(random) ? " $" : "");
        g_auto(GStrv) written = g_strsplit(text->str, " ", 0);
        g_string_replace(g_string_prepend(text, "... "), "a{2}", "a a", 0);
        g_auto(GStrv) spelt_out = g_strsplit(text->str, " ", 0);

        g_autoptr(Sequence) sequence = sequence_new((const char *const *)written, NULL);
        g_autoptr(Profile) profile = profile_new();
        const Stack *stack = fixture_add_stack(profile, frame_text, (Stack){0});
        bool expected = slow_match(spelt_out, stack->frames, stack->depth, sees_kernel);
        if (sequence_search(sequence, stack, TOWARDS_LEAF).matched != expected ||
            sequence_search(sequence, stack, TOWARDS_ROOT).matched != expected)
            fail_msg("[%s] on %s should be %d", text->str, frame_text, expected);
        matched += expected;
    }
    assert_in_range(matched, trials / 5, trials * 4 / 5);
}

static void globs_agree_with_the_c_library(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int i = 0; i < 20000; i++) {
        g_autofree char *glob =
            random_list(random, (const char *[]){"a", "b", "*", "?", NULL}, 6, "");
        g_autofree char *text = random_list(random, (const char *[]){"a", "b", "", NULL}, 8, "");
        if (glob_matches(glob, text, strlen(text)) != (fnmatch(glob, text, 0) == 0))
            fail_msg("%s on %s", glob, text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patterns_match_as_documented),
        cmocka_unit_test(bad_patterns_are_refused),
        cmocka_unit_test(partings_say_where_and_how),
        cmocka_unit_test(long_and_hostile_patterns_finish),
        cmocka_unit_test(the_matcher_agrees_with_a_slow_one),
        cmocka_unit_test(globs_agree_with_the_c_library),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
