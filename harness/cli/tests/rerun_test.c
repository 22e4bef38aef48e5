#include "harness/cli/rerun.h"

#include <setjmp.h>

#include <cmocka.h>

// A case that did not spoil the run is open if it counts for a failed check of the whole run.
static void only_a_build_that_spoilt_the_run_is_asked_for(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *id;
        bool is_new, asks;
    } rows[] = {{"a/b:clang", false, true}, {"a/b:clang", true, false}, {"a/b", false, false}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(CaseResult) result = case_result_new(rows[i].id);
        CheckResult *check = check_result_new("one", CHECK_KIND_STACKS, LEVEL_MUST);
        check->result = result->result = RESULT_FAIL;
        check->listing.is_new = rows[i].is_new;
        g_ptr_array_add(result->checks, check);
        g_autoptr(GPtrArray) open = g_ptr_array_new();
        g_ptr_array_add(open, result);
        assert_int_equal(rerun_asks_for_builds(&(Rerun){.open = open}), rows[i].asks);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_build_that_spoilt_the_run_is_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
