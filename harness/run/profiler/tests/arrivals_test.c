#include "harness/run/profiler/arrivals.h"
#include "lib/files.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include <cmocka.h>

#define HEADER "work 7/7 1.000000: 1000000 cpu-clock:\n"
#define LEAF "\t1100 leaf (/bin/work)\n"
#define CALLER "\t1200 main (/bin/work)\n\n"
#define SAMPLE HEADER LEAF CALLER

static double samples_after(Arrivals *arrivals, const char *path, const char *text,
                            const PlaceholderValues *copy)
{
    FILE *file = fopen(path, "ae");
    fputs(text, file);
    fclose(file);
    g_autoptr(GError) error = NULL;
    g_autoptr(Profile) profile = arrivals_look(arrivals, copy, &error);
    assert_null(error);
    return profile ? profile->samples : 0;
}

static void assert_holds(const char *path, const char *expected)
{
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    assert_string_equal(text, expected);
}

static void each_whole_stack_is_read_once_and_copied(void **state)
{
    (void)state;
    g_auto(PlaceholderValues) own = {0}, copy = {0};
    const char *folder = own.text[PLACEHOLDER_DIR] = g_dir_make_tmp("arrivals-XXXXXX", NULL);
    copy.text[PLACEHOLDER_DIR] = g_build_filename(folder, "copy", NULL);
    g_autofree char *path = g_build_filename(folder, "profile", NULL);
    g_autofree char *copy_path = g_build_filename(folder, "copy", "profile", NULL);
    const Adapter adapter = {0};
    Arrivals *arrivals = arrivals_new(&adapter, &own);

    assert_true(samples_after(arrivals, path, SAMPLE SAMPLE HEADER LEAF, &copy) == 2);
    assert_true(samples_after(arrivals, path, "", &copy) == 0);
    assert_true(samples_after(arrivals, path, CALLER, &copy) == 1);
    assert_holds(copy_path, SAMPLE SAMPLE SAMPLE);
    arrivals_take(arrivals);
    assert_true(samples_after(arrivals, path, SAMPLE, &copy) == 1);
    assert_holds(copy_path, SAMPLE);
    arrivals_free(arrivals);
    assert_true(files_remove_tree(folder, NULL));
}

static void a_damaged_file_is_an_error_while_others_arrive(void **state)
{
    (void)state;
    g_auto(PlaceholderValues) own = {0}, copy = {0};
    const char *folder = own.text[PLACEHOLDER_DIR] = g_dir_make_tmp("arrivals-XXXXXX", NULL);
    copy.text[PLACEHOLDER_DIR] = g_build_filename(folder, "copy", NULL);
    const Adapter adapter = {.profiles = "report-*"};
    Arrivals *arrivals = arrivals_new(&adapter, &own);
    for (int report = 0; report < 3; report++) {
        g_autofree char *path = g_strdup_printf("%s/report-%d", folder, report);
        assert_true(g_file_set_contents(path, report ? SAMPLE : "\x1f\x8b\x08\n", -1, NULL));
        g_autoptr(GError) error = NULL;
        g_autoptr(Profile) profile = arrivals_look(arrivals, &copy, &error);
        assert_int_equal(profile != NULL, report > 0);
        assert_non_null(error);
        assert_non_null(g_strrstr(error->message, "report-0"));
    }
    arrivals_free(arrivals);
    assert_true(files_remove_tree(folder, NULL));
}

static void a_rotation_is_noticed_however_it_is_done(void **state)
{
    (void)state;
    static const struct {
        const char *script, *glob;
        bool is_rotation;
    } rows[] = {
        {"mv profile old; tr 7 8 <old >profile", NULL, true},
        {"mv profile old; cat old old | tr 7 8 >profile", NULL, true},
        {"cp profile old; cat old old | tr 7 8 >profile", NULL, true},
        {": >profile", NULL, true},
        {"rm profile", NULL, true},
        {"mv profile profile.1", NULL, true},
        {"gzip profile", "profile*", true},
        {"cat profile profile >new; mv new profile", NULL, false},
        {"tr 7 8 <profile >profile-2", "profile*", false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_auto(PlaceholderValues) own = {0}, copy = {0};
        const char *folder = own.text[PLACEHOLDER_DIR] = g_dir_make_tmp("arrivals-XXXXXX", NULL);
        copy.text[PLACEHOLDER_DIR] = g_build_filename(folder, "copy", NULL);
        g_autofree char *path = g_build_filename(folder, "profile", NULL);
        const Adapter adapter = {.profiles = (char *)rows[i].glob};
        Arrivals *arrivals = arrivals_new(&adapter, &own);
        assert_true(samples_after(arrivals, path, SAMPLE, &copy) == 1);

        assert_true(g_spawn_sync(folder, (char *[]){"/bin/sh", "-c", (char *)rows[i].script, NULL},
                                 NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL));
        g_autoptr(GError) error = NULL;
        g_autoptr(Profile) profile = arrivals_look(arrivals, &copy, &error);
        if (rows[i].is_rotation ? !arrivals_rotation(arrivals)
                                : arrivals_rotation(arrivals) || !profile || profile->samples != 1)
            fail_msg("%s", rows[i].script);
        arrivals_free(arrivals);
        assert_true(files_remove_tree(folder, NULL));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_whole_stack_is_read_once_and_copied),
        cmocka_unit_test(a_damaged_file_is_an_error_while_others_arrive),
        cmocka_unit_test(a_rotation_is_noticed_however_it_is_done),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
