#include "harness/suite/budgets.h"

#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

static bool read_text(const char *entries, CostBudget *budgets, GError **error)
{
    g_autofree char *text = g_strconcat("budgets:\n  ", entries, "\n", NULL);
    g_autoptr(YamlNode) root = yaml_tree_parse("mine.yaml", text, error);
    return root && budgets_read(yaml_find(root, "budgets"), budgets, error);
}

static void amounts_are_read_as_people_type_them(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        Cost cost;
        double fixed, share;
    } rows[] = {
        {"memory: 512 MiB", COST_MEMORY, 512 << 20, 0},
        {"memory: 512Mi", COST_MEMORY, 512 << 20, 0},
        {"memory: 1.5g", COST_MEMORY, 1536 << 20, 0},
        {"memory: 200MB", COST_MEMORY, 2e8, 0},
        {"memory_growth: 1,024 bytes", COST_MEMORY_GROWTH, 1024, 0},
        {"memory_growth: 0", COST_MEMORY_GROWTH, 0, 0},
        {"descriptors: 10_000", COST_DESCRIPTORS, 10000, 0},
        {"descriptor_growth: .5", COST_DESCRIPTOR_GROWTH, 0.5, 0},
        {"cpu: 500ms", COST_CPU, 0.5, 0},
        {"cpu: 2 seconds + 50 %", COST_CPU, 2, 0.5},
        {"overhead: 2.5%", COST_OVERHEAD, 0, 0.025},
        {"overhead: 80 µs", COST_OVERHEAD, 80e-6, 0},
        {"steady_cpu: '1%+50us'", COST_STEADY_CPU, 50e-6, 0.01},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        CostBudget budgets[COST_COUNT] = {0};
        g_autoptr(GError) error = NULL;
        if (!read_text(rows[i].text, budgets, &error))
            fail_msg("%s", error->message);
        for (Cost cost = 0; cost < COST_COUNT; cost++)
            assert_int_equal(budgets[cost].given, cost == rows[i].cost);
        assert_float_equal(budgets[rows[i].cost].fixed, rows[i].fixed, 1e-9);
        assert_float_equal(budgets[rows[i].cost].share, rows[i].share, 1e-9);
    }
}

static void errors_give_the_line_and_an_example(void **state)
{
    (void)state;
    static const char *const rows[][2] = {
        {"memory: 512", "a size with its unit"},
        {"memory: 5%", "not '5%'"},
        {"memory: 1,5 GB", "not '1,5 GB'"},
        {"memory: -1 MB", "16 KiB"},
        {"memory: [1 MB]", "16 KiB"},
        {"memory:", "16 KiB"},
        {"cpu: 2", "500 ms"},
        {"cpu: 2 s +", "500 ms"},
        {"overhead: 0.05", "5%"},
        {"descriptors: 10 MB", "no unit"},
        {"descriptors: inf", "no unit"},
        {"memmory: 1 MB", "'memory'"},
        {"1 MB", "takes a map"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        CostBudget budgets[COST_COUNT] = {0};
        g_autoptr(GError) error = NULL;
        if (read_text(rows[i][0], budgets, &error))
            fail_msg("%s was accepted", rows[i][0]);
        if (!strstr(error->message, "mine.yaml:") || !strstr(error->message, rows[i][1]))
            fail_msg("%s gave: %s", rows[i][0], error->message);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(amounts_are_read_as_people_type_them),
        cmocka_unit_test(errors_give_the_line_and_an_example),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
