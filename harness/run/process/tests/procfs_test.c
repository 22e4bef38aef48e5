#include "harness/run/process/procfs.h"

#include <setjmp.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

static void a_name_may_hold_anything(void **state)
{
    (void)state;
    TaskStat stat;
    assert_true(
        procfs_parse_stat("42 (a) R 1 (\n) S 7 42 9 0 -1 0 0 0 0 0 150 50 20 5 20 0 1\n", &stat));
    assert_int_equal(stat.id, 42);
    assert_int_equal(stat.state, 'S');
    assert_int_equal(stat.parent, 7);
    assert_int_equal(stat.session, 9);
    assert_float_equal(stat.cpu_seconds, 2, 1e-6);
    assert_float_equal(stat.reaped_cpu_seconds, 0.25, 1e-6);
}

static void a_cut_stat_is_refused(void **state)
{
    (void)state;
    const char *const texts[] = {"", "42 (a", "42 (a)", "42 (a) S 7 42 9"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        assert_false(procfs_parse_stat(texts[i], &(TaskStat){0}));
}

static void a_key_is_a_whole_word_at_the_start_of_a_line(void **state)
{
    (void)state;
    const char *text = "Name:\tVmRSS: 5\nnr_throttled_more 3\nVmRSS:\t  640 kB\nnr_throttled 8\n";
    assert_int_equal(procfs_number(text, "VmRSS:"), 640);
    assert_int_equal(procfs_number(text, "nr_throttled"), 8);
    assert_int_equal(procfs_number(text, "VmSwap:"), 0);
}

static void a_stopped_child_is_found(void **state)
{
    (void)state;
    pid_t child = fork();
    if (child == 0) {
        setsid();
        _exit(raise(SIGSTOP));
    }
    waitpid(child, NULL, WUNTRACED);
    g_autoptr(GArray) children = procfs_children();
    SessionUsage usage = procfs_session_usage(child);
    pid_t found = procfs_find_descendant(child);
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);

    assert_int_equal(children->len, 1);
    assert_int_equal(g_array_index(children, pid_t, 0), child);
    assert_true(usage.stopped && !usage.runnable);
    assert_int_equal(found, child);
    assert_int_equal(procfs_find_descendant(getppid()), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_may_hold_anything),
        cmocka_unit_test(a_cut_stat_is_refused),
        cmocka_unit_test(a_key_is_a_whole_word_at_the_start_of_a_line),
        cmocka_unit_test(a_stopped_child_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
