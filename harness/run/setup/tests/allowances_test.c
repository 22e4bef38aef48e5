#include "harness/run/setup/allowances.h"

#include <glib.h>
#include <setjmp.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cmocka.h>

static int lowest_free_descriptor(void)
{
    int fd = dup(STDERR_FILENO);
    close(fd);
    return fd;
}

static void trying_leaves_nothing_open(void **state)
{
    (void)state;
    int before = lowest_free_descriptor();
    for (const Allowance *allowance = allowances; allowance->name; allowance++)
        g_free(allowance->problem());
    assert_int_equal(lowest_free_descriptor(), before);
}

// With no descriptor to spare the kernel refuses a perf event to anybody, root too.
static void a_refusal_comes_with_a_remedy(void **state)
{
    (void)state;
    const Allowance *allowance = allowances;
    while (!g_str_has_prefix(allowance->name, "perf events"))
        allowance++;
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, limit.rlim_max});
    g_autofree char *problem = allowance->problem();
    setrlimit(RLIMIT_NOFILE, &limit);
    assert_non_null(problem);
    assert_non_null(strstr(problem, "kernel.perf_event_paranoid=2"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trying_leaves_nothing_open),
        cmocka_unit_test(a_refusal_comes_with_a_remedy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
