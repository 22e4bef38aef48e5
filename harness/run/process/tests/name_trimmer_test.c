#include "harness/formats/formats.h"
#include "harness/run/process/name_trimmer.h"
#include "lib/input/limits.h"
#include "lib/write_folded.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

static GString *text_around_huge_name(const char *before, const char *after)
{
    GString *text = g_string_new(before);
    for (int i = 0; text->len < 5 * MIB; i++)
        g_string_append_printf(text, "T%d,", i);
    return g_string_append(text, after);
}

static GString *trim(const GString *text, size_t piece_bytes)
{
    g_autoptr(NameTrimmer) trimmer = name_trimmer_new();
    GString *out = g_string_new(NULL);
    for (size_t at = 0; at < text->len; at += piece_bytes)
        name_trimmer_feed(trimmer, text->str + at, MIN(piece_bytes, text->len - at), out);
    name_trimmer_flush(trimmer, out);
    return out;
}

static GString *read_as_folded(const GString *text)
{
    g_autoptr(Profile) profile = formats_read_profile_bytes(
        "in", (Bytes){(const uint8_t *)text->str, text->len}, NULL, NULL, NULL);
    assert_non_null(profile);
    return write_folded(profile, FOLDED_PLAIN);
}

static void the_readers_see_the_same(void **state G_GNUC_UNUSED)
{
    static const char *const ends[] = {") 3", ");leaf 3\nmain 1\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        g_autoptr(GString) text = text_around_huge_name("main;f(", ends[i]);
        g_autoptr(GString) trimmed = trim(text, i ? 1001 : 65536);
        g_autoptr(GString) expected = read_as_folded(text);
        g_autoptr(GString) seen = read_as_folded(trimmed);
        assert_true(trimmed->len < MIB);
        assert_true(g_string_equal(seen, expected));
    }
}

static void json_and_binary_stay_as_they_are(void **state G_GNUC_UNUSED)
{
    static const char *const starts[] = {" {\"a\": [", "[{", "\n\4"};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        g_autoptr(GString) text = text_around_huge_name(starts[i], "");
        g_autoptr(GString) trimmed = trim(text, 65536);
        assert_true(g_string_equal(trimmed, text));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_readers_see_the_same),
        cmocka_unit_test(json_and_binary_stay_as_they_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
