#include "harness/run/plan/plan.h"

#include "harness/suite/expectation_file.h"

#include <setjmp.h>

#include <cmocka.h>

// A letter stands for a case.
static const struct {
    const char *keys, *check;
} kinds[] = {
    ['C'] = {"", "never: [wrong]"}, // the control
    ['p'] = {"", "never: [wrong]"},
    ['r'] = {"", "never: [wrong]"}, // it takes two rounds
    ['d'] = {"", "never: [wrong]"}, // at the default rate
    ['o'] = {"modes: [attach, system]", "never: [wrong]"},
    ['s'] = {"modes: [system]", "never: [wrong]"},
    ['v'] = {"cost: overhead", "never: [wrong]"},
    ['h'] = {"cost: churn", "never: [wrong]"},
    ['g'] = {"", "counter: unwind.truncated, at_least: 1"},
    ['n'] = {"", "process: child, counter: unwind.truncated, at_least: 1"},
    // Its stacks may do, but do not: it takes two rounds.
    ['e'] = {"", "of: [f], stack: [<error>, f], or_counted: unwind.failed"},
};

typedef enum {
    LAUNCHER,
    EVERY_MODE,
    SYSTEM,
    AGENT,
    AGENT_IN_COPIES,
} Profiler;

typedef struct {
    const char *name;
    Profiler profiler;
    const char *cases;
    // Stages are parted by " | ", and start with how many batches run at once. Batches are parted
    // by spaces, and their groups by dashes. A group ends in # if it needs counters, and in ^ if it
    // precedes its agent.
    const char *plan;
    unsigned jobs, repeat;
} Row;

static const Row rows[] = {
    {"the control comes first", LAUNCHER, "pr", "2: C | 2: p r-r", 2, 1},
    {"a selected control runs once", LAUNCHER, "Cp", "2: C | 2: p", 2, 1},
    {"repetitions", LAUNCHER, "Cp", "2: C | 2: C p p", 2, 2},
    {"overhead is measured undisturbed", LAUNCHER, "vhp", "2: C | 2: h p | 1: v", 2, 1},
    {"a launched case has its counters to itself", LAUNCHER, "ge", "2: C | 2: g# e#-e#", 2, 1},
    {"each mode has a control", EVERY_MODE, "pos", "2: C C C | 2: p o | 1: s", 2, 1},
    {"one start serves a round", SYSTEM, "pppppppppppor", "1: C | 1: pppppppppppor-r", 1, 1},
    {"a repetition has its own", SYSTEM, "pp", "1: C | 1: pp pp", 2, 2},
    {"controls that share namespaces take turns", SYSTEM, "p", "1: C | 1: p", 4, 1},
    {"an agent goes on after the control", AGENT, "por", "1: Co^-pr-r", 2, 1},
    {"its groups are small", AGENT, "rpppppppppppn", "1: C^-rppppppppp-rppn#", 1, 1},
    {"counters come last", AGENT, "ghnpg", "1: C^-np#-g#-h-g#", 2, 1},
    {"stacks are tried first", AGENT, "ep", "1: C^-ep-e#", 2, 1},
    {"the default rate needs another start", AGENT, "dp", "1: C^-p | 1: d", 2, 1},
    {"copies need the adapter's word", AGENT, "ggggpppppppppp", "1: C^-pppppppppp-g#-g#-g#-g#", 2,
     1},
    {"copies work while one waits", AGENT_IN_COPIES, "gghgppppppppppdvo",
     "1: Co^-v | 3: g#-g#-h-g# pppppppppp d", 2, 1},
    {"one repetition's at a time", AGENT_IN_COPIES, "ggggpppppppppp",
     "1: C^ | 3: g#-g#-g#-g# pppppppppp | 3: g#-g#-g#-g# pppppppppp", 2, 2},
    {"one job has no copies", AGENT_IN_COPIES, "ggggpppppppppp", "1: C^-pppppppppp-g#-g#-g#-g#", 1,
     1},
    {"nor have a few waits", AGENT_IN_COPIES, "gggpppppppppp", "1: C^-pppppppppp-g#-g#-g#", 2, 1},
    {"nor a few other cases", AGENT_IN_COPIES, "ggggp", "1: C^-p-g#-g#-g#-g#", 2, 1},
};

static Adapter adapter_of(Profiler profiler)
{
    static char *command[] = {"profiler", "{counters}", NULL};
    return (Adapter){
        .launch = profiler <= EVERY_MODE ? command : NULL,
        .attach = profiler == EVERY_MODE ? command : NULL,
        .system = profiler >= EVERY_MODE ? command : NULL,
        .runtimes = runtime_native()->bit,
        .confinement = CONFINE_NAMESPACES,
        .streams = profiler >= AGENT,
        .runs_side_by_side = profiler == AGENT_IN_COPIES,
    };
}

static void case_free(gpointer data)
{
    Case *entry = data;
    expectation_free((Expectation *)entry->expectation);
    g_free(entry->id);
    g_free(entry);
}

static Case *make_case(char letter, const Case *control, GPtrArray *owner)
{
    g_autofree char *text = g_strdup_printf("title: Test\n%s\nchecks: [{name: it, %s}]",
                                            kinds[(int)letter].keys, kinds[(int)letter].check);
    g_autoptr(GError) error = NULL;
    g_autoptr(YamlNode) root = yaml_tree_parse("test.yaml", text, &error);
    Case *entry = g_new(Case, 1);
    *entry = (Case){.id = g_strndup(&letter, 1),
                    .expectation = root ? expectation_from_tree(root, &error) : NULL,
                    .at_default_rate = letter == 'd',
                    .control = control ? control : entry};
    if (error)
        fail_msg("%s", error->message);
    g_ptr_array_add(owner, entry);
    return entry;
}

static void describe_batch(GString *text, const GPtrArray *batch, const RunSettings *settings)
{
    g_autofree int *rounds = g_new0(int, batch->len);
    for (char separator = ' ';; separator = '-') {
        Group group = plan_next_group(batch, rounds, settings);
        g_autoptr(GArray) members = group.members;
        if (members->len == 0)
            return;
        g_string_append_c(text, separator);
        for (guint i = 0; i < members->len; i++) {
            guint index = g_array_index(members, guint, i);
            char letter = ((const Task *)batch->pdata[index])->entry->id[0];
            g_string_append_c(text, letter);
            if (++rounds[index] == (letter == 'r' || letter == 'e' ? 2 : 1))
                rounds[index] = PLAN_DECIDED;
        }
        g_string_append(text, group.needs_counters ? "#" : "");
        g_string_append(text, group.precedes_agent ? "^" : "");
    }
}

static void test_row(void **state)
{
    const Row *row = *state;
    Adapter adapter = adapter_of(row->profiler);
    RunSettings settings = {.adapter = &adapter, .jobs = row->jobs, .repeat = row->repeat};
    g_autoptr(GPtrArray) owner = g_ptr_array_new_with_free_func(case_free);
    g_autoptr(GPtrArray) cases = g_ptr_array_new();
    Case *control = make_case('C', NULL, owner);
    for (const char *letter = row->cases; *letter; letter++)
        g_ptr_array_add(cases, *letter == 'C' ? control : make_case(*letter, control, owner));

    g_autoptr(GArray) tasks = plan_tasks(&settings, control, cases);
    g_autoptr(GArray) stages = plan_stages(tasks, &settings);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < stages->len; i++) {
        const Stage *stage = &g_array_index(stages, Stage, i);
        g_string_append_printf(text, "%s%u:", i ? " | " : "", stage->at_once);
        for (guint j = 0; j < stage->batches->len; j++)
            describe_batch(text, stage->batches->pdata[j], &settings);
    }
    assert_string_equal(text->str, row->plan);
    assert_int_equal(g_array_index(tasks, Task, 0).is_selected, row->cases[0] == 'C');
}

int main(void)
{
    struct CMUnitTest tests[G_N_ELEMENTS(rows)];
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        tests[i] = (struct CMUnitTest){rows[i].name, test_row, .initial_state = (void *)&rows[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
