#include "harness/baseline/tests/world.h"

#include "lib/files.h"

#include <string.h>

static const char revisions[] = "[1]\n*=workload-survives profiler-survives\n" CONTROL
                                "=one two lined\na/b=one lined retired :clang\n"
                                "[2]\n*=profile/call-chain cost/memory\n"
                                "run=samples-due profile/call-chain\na/later=one two lined\n"
                                "[3]\n*=profile/not-empty\na/b=two +clang\n";

static void add_case(Suite *suite, const char *id)
{
    Expectation *expectation = expectation_new(id);
    static const char *const names[] = {"one", "two", "lined"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        Check *check = check_new();
        check->name = g_strdup(names[i]);
        check->needs = g_str_equal(names[i], "lined") ? ABILITY_LINES : 0;
        g_ptr_array_add(expectation->checks, check);
    }
    g_ptr_array_add(suite->expectations, expectation);
    Case *entry = g_new(Case, 1);
    g_ptr_array_add(suite->cases, entry);
    *entry = (Case){(char *)id, .expectation = expectation, .is_bundled = true,
                    .control = suite->cases->pdata[0]};
}

int world_set_up(void **state)
{
    World *world = *state = g_new0(World, 1);
    runtime_add("python");
    world->folder = g_dir_make_tmp("baseline-XXXXXX", NULL);
    world->path = g_build_filename(world->folder, "known", NULL);
    world->suite = (Suite){g_ptr_array_new_with_free_func(g_free),
                           g_ptr_array_new_with_free_func((GDestroyNotify)expectation_free)};
    static const char *const ids[] = {CONTROL, "a/b", "a/b:clang", "a/later"};
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++)
        add_case(&world->suite, ids[i]);
    return 0;
}

int world_tear_down(void **state)
{
    World *world = *state;
    baseline_free(world->baseline);
    run_result_free(world->run);
    g_ptr_array_unref(world->suite.cases);
    g_ptr_array_unref(world->suite.expectations);
    files_remove_tree(world->folder, NULL);
    g_free(world->path);
    g_free(world->folder);
    g_free(world);
    return 0;
}

bool world_load(World *world, const char *text, GError **error)
{
    g_autofree char *ledger = g_build_filename(world->folder, "revisions.ini", NULL);
    assert_true(files_replace(ledger, revisions, strlen(revisions), NULL));
    assert_true(files_replace(world->path, text, strlen(text), NULL));
    baseline_free(world->baseline);
    run_result_free(world->run);
    world->run = run_result_new();
    world->baseline = baseline_load(world->path, false, &world->suite, ledger, error);
    return world->baseline != NULL;
}

CheckResult *world_add_check(World *world, const char *name, Result result, double observed)
{
    CaseResult *last = world->run->cases->pdata[world->run->cases->len - 1];
    CheckResult *check = check_result_new(name, check_kind_of_stored_name(name), LEVEL_MUST);
    check->result = result;
    check->message = g_strdup("what was\nseen");
    check->needs = g_str_equal(name, "lined") ? g_strdup("lines") : NULL;
    check->is_share = g_str_has_prefix(name, "profile/");
    if (!isnan(observed)) {
        check->observed = observed;
        check->base = 1000;
        check->expected = check->is_share ? 0 : 1000;
    }
    g_ptr_array_add(last->checks, check);
    if (last->checks->len == 1 || result == RESULT_FAIL)
        last->result = result;
    return check;
}

CheckResult *world_add(World *world, const char *id, const char *check, Result result,
                       double observed)
{
    CaseResult *added = case_result_new(id);
    added->mode = g_strdup("launch");
    added->message = result == RESULT_SKIP ? g_strdup("no such tool") : NULL;
    g_ptr_array_add(world->run->cases, added);
    return world_add_check(world, check, result, observed);
}

ExitCode world_exit_code(World *world)
{
    for (guint i = 0; i < world->run->cases->len; i++)
        baseline_mark_case(world->baseline, world->run->cases->pdata[i]);
    baseline_mark_run(world->baseline, world->run, EXTENT_ALL_CASES, runtime_native()->bit);
    return exit_code_of_run(world->run);
}

static void keep_checks(RunResult *run G_GNUC_UNUSED)
{
}

char *world_update(World *world, Extent extent)
{
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    g_autofree char *news = baseline_update(
        world->baseline,
        &(BaselineLesson){world->run, none, extent, runtime_native()->bit, keep_checks}, NULL);
    assert_non_null(news);
    char *text = NULL;
    assert_true(g_file_get_contents(world->path, &text, NULL, NULL));
    return text;
}
