#include "harness/hunt/generate.h"
#include "harness/hunt/settle.h"
#include "harness/hunt/traits.h"
#include "harness/hunt/write_expectation.h"
#include "harness/hunt/write_program.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

enum {
    SEEDS = 300
};

static Palette *palette_of(unsigned lacks, bool is_x86_64)
{
    static const char table[] = "no-fp  | gcc | | gcc | unwind-tables | native\n"
                                "frozen | gcc | | gcc | static        | static musl\n"
                                "narrow | gcc | | gcc | static        | 32-bit\n";
    g_autofree char *path = NULL;
    close(g_file_open_tmp("builds-XXXXXX", &path, NULL));
    assert_true(g_file_set_contents(path, table, -1, NULL));
    Palette *palette = palette_load(path, lacks, is_x86_64, NULL);
    unlink(path);
    assert_non_null(palette);
    return palette;
}

// People note seeds down, and share them between machines.
static void a_seed_gives_the_same_plan_everywhere(void **state)
{
    (void)state;
    g_autoptr(Palette) palette = palette_of(0, true);
    Plan plan;
    plan_generate(&plan, (UINT64_C(1) << 40) + 7, palette);
    g_autofree char *sum =
        g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *)&plan, sizeof plan);
    assert_string_equal(sum, "9d48cb8c06da7baf36d86db684b20c17");
}

static void a_settled_plan_stays_as_it_is(void **state)
{
    (void)state;
    g_autoptr(Palette) palette = palette_of(0, true);
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Plan plan, again;
        plan_generate(&plan, seed, palette);
        again = plan;
        plan_settle(&again, palette);
        assert_memory_equal(&plan, &again, sizeof plan);
    }
}

static void every_shape_call_and_event_occurs(void **state)
{
    (void)state;
    g_autoptr(Palette) palette = palette_of(0, true);
    unsigned shapes = 0, calls = 0, events = 0, anchors = 0, rules = 0, edges = 0, loadings = 0;
    for (uint64_t seed = 0; seed < SEEDS / 10; seed++) {
        Plan plan;
        plan_generate(&plan, seed, palette);
        for (const Path *path = plan.paths; path < plan.paths + plan.path_count; path++) {
            events |= 1U << path->event;
            loadings |= 1U << plan.modules[path->library].loading;
            for (const Step *step = path->steps; step < path->steps + path->length; step++) {
                shapes |= 1U << step->shape;
                calls |= 1U << step->call;
                anchors |= 1U << step->assembly.anchor;
                rules |= 1U << step->assembly.rule;
                edges |= 1U << step->assembly.edge;
            }
        }
    }
    assert_int_equal(shapes, (1 << SHAPE_COUNT) - 1);
    assert_int_equal(calls, (1 << CALL_COUNT) - 1);
    assert_int_equal(events, (1 << EVENT_COUNT) - 1);
    assert_int_equal(anchors, (1 << ANCHOR_COUNT) - 1);
    assert_int_equal(rules, (1 << RULE_COUNT) - 1);
    assert_int_equal(edges, (1 << EDGE_COUNT) - 1);
    assert_int_equal(loadings, (1 << LOADING_COUNT) - 1);
}

static void nothing_is_generated_that_is_not_claimed(void **state)
{
    (void)state;
    g_autoptr(Palette) modest =
        palette_of(ABILITY_UNWIND_TABLES | ABILITY_STATIC | ABILITY_CHILDREN | ABILITY_NAMES |
                       ABILITY_FILE_IDENTITY | ABILITY_CALL_SITES,
                   true);
    g_autoptr(Palette) arm = palette_of(0, false);
    for (uint64_t seed = 0; seed < SEEDS / 10; seed++) {
        Plan plan;
        plan_generate(&plan, seed, modest);
        g_autofree char *expectation = write_expectation(&plan, modest);
        g_autofree char *program = write_program(&plan, modest);
        assert_null(strstr(expectation, "needs:"));
        assert_false(g_regex_match_simple(
            "__asm__|ft_fork|ft_call_|ft_idle|ft_dlopen_|ft_spin_in|built-as", program, 0, 0));

        plan_generate(&plan, seed, arm);
        g_autofree char *for_arm = write_program(&plan, arm);
        assert_false(g_regex_match_simple("__asm__|narrow|ft_spin_in", for_arm, 0, 0));
    }
}

static void the_true_stack_has_no_tail_caller_and_may_lack_an_inlined_call(void **state)
{
    (void)state;
    g_autoptr(Palette) palette = palette_of(0, true);
    Plan plan = {.path_count = 1,
                 .paths = {{.label = 3,
                            .event = EVENT_THREAD,
                            .length = 4,
                            .steps = {{.call = CALL_TAIL},
                                      {.shape = SHAPE_LARGE},
                                      {.shape = SHAPE_INLINED, .call = CALL_QSORT}}}}};
    g_autofree char *text = write_expectation(&plan, palette);
    assert_string_equal(
        strstr(text, "  - name: path3-stack"),
        "  - name: path3-stack\n"
        "    of: [\"path3_*\"]\n"
        "    stack:\n"
        "      - [path3_b, path3_c, ..., path3_leaf, $]\n"
        "      - [path3_b, ..., path3_leaf, $]\n"
        "  - name: path3-whole-stack\n"
        "    of: [\"path3_*\"]\n"
        "    level: should\n"
        "    stack:\n"
        "      - [start_path3, ft_walk, ft_walk_once, path3_b, path3_c, ..., "
        "path3_leaf, $]\n"
        "      - [start_path3, ft_walk, ft_walk_once, path3_b, ..., path3_leaf, $]\n");
}

static void code_outside_its_symbol_may_have_any_name_but_that_one(void **state)
{
    (void)state;
    g_autoptr(Palette) palette = palette_of(0, true);
    Plan plan = {
        .modules = {[1] = {.loading = LOADING_OVERLAID}},
        .path_count = 1,
        .paths = {{.library = 1,
                   .length = 3,
                   .steps = {{.in_library = true},
                             {.idles = IDLE_BEFORE},
                             {.shape = SHAPE_ASSEMBLY, .assembly.edge = EDGE_BEFORE_WORK}}}}};
    g_autofree char *text = write_expectation(&plan, palette);
    assert_string_equal(strstr(text, "    stack:\n"),
                        "    stack:\n"
                        "      - [path0_b]\n"
                        "  - name: path0-whole-stack\n"
                        "    of: [\"path0_*\"]\n"
                        "    level: should\n"
                        "    stack:\n"
                        "      - [path0_b, \"*\", $]\n"
                        "  - name: path0-own-names\n"
                        "    of: [\"path0_b\"]\n"
                        "    never: [[path0_a], [path0_leaf], [ft_idle]]\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_gives_the_same_plan_everywhere),
        cmocka_unit_test(a_settled_plan_stays_as_it_is),
        cmocka_unit_test(every_shape_call_and_event_occurs),
        cmocka_unit_test(nothing_is_generated_that_is_not_claimed),
        cmocka_unit_test(the_true_stack_has_no_tail_caller_and_may_lack_an_inlined_call),
        cmocka_unit_test(code_outside_its_symbol_may_have_any_name_but_that_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
