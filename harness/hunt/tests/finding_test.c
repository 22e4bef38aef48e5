#include "harness/hunt/finding.h"
#include "lib/files.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void a_finding_never_touches_the_files_of_an_earlier_one(void **state G_GNUC_UNUSED)
{
    g_autofree char *folder = g_dir_make_tmp("findings-XXXXXX", NULL);
    g_autofree char *area = g_build_filename(folder, "hunt", NULL);
    g_autofree char *note = g_build_filename(area, "seed-7-1.md", NULL);
    assert_int_equal(g_mkdir_with_parents(area, 0700), 0);
    assert_true(g_file_set_contents(note, "edited", -1, NULL));

    const char *const rows[][2] = {{"seed-7-1", "seed-7-1-take2"}, {"seed-7-12", "seed-7-12"}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        Finding finding = {.name = g_strdup(rows[i][0])};
        finding_take_free_name(&finding, folder);
        assert_string_equal(finding.name, rows[i][1]);
        finding_remove(&finding, folder);
        assert_true(g_file_test(note, G_FILE_TEST_EXISTS));
        g_free(finding.name);
    }
    assert_true(files_remove_tree(folder, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_finding_never_touches_the_files_of_an_earlier_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
