#include "harness/run/plan/plan.h"

#include "harness/run/plan/sharing.h"

enum {
    // Results come at the end of each group, and so does a wait for the agent's report.
    WORKLOADS_A_JOB = 10,
    WORKLOADS_A_JOB_WITH_ONE_WARM_UP = 20, // they take half as long
    // With fewer cases, starting more copies of an agent takes longer than it saves.
    FEWEST_IN_COMPANY_FOR_COPIES = 10,
    FEWEST_ALONE_FOR_COPIES = 4,
};

// ---- Tasks

static GArray *list_wanted(const RunSettings *settings, const GPtrArray *cases)
{
    if (settings->only_tasks)
        return g_array_copy((GArray *)settings->only_tasks);
    GArray *wanted = g_array_new(FALSE, FALSE, sizeof(Task));
    for (guint i = 0; i < cases->len; i++) {
        Task task = {cases->pdata[i], settings_choose_mode(settings, cases->pdata[i]),
                     .repetition = 1};
        for (; task.repetition <= settings->repeat; task.repetition++)
            g_array_append_val(wanted, task);
    }
    return wanted;
}

// Each mode in use gets a control, since each has a command of its own that may be wrong.
static void add_controls(GArray *tasks, const RunSettings *settings, const Case *control,
                         unsigned modes)
{
    Task first = {control, settings_choose_mode(settings, control), .repetition = 1,
                  .is_control = true};
    g_array_append_val(tasks, first);
    for (Mode mode = MODE_LAUNCH; mode <= MODE_SYSTEM; mode <<= 1) {
        Task further = {control, mode, .repetition = 0, .is_control = true};
        if (mode & modes & ~first.mode)
            g_array_append_val(tasks, further);
    }
}

// The control stands for the first repetition of its own case.
static bool merge_with_control(GArray *tasks, guint controls, const Task *task)
{
    bool is_merged = false;
    for (guint i = 0; i < controls; i++) {
        Task *control = &g_array_index(tasks, Task, i);
        control->is_selected |= control->entry == task->entry;
        is_merged |= control->entry == task->entry && task->repetition == 1;
    }
    return is_merged;
}

// A case in a further build of a runtime means something only if the control there does.
static void add_controls_of_builds(GArray *tasks, const RunSettings *settings, const GArray *wanted)
{
    g_autoptr(GHashTable) present = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < wanted->len; i++)
        if (g_array_index(wanted, Task, i).repetition == 1)
            g_hash_table_add(present, (gpointer)g_array_index(wanted, Task, i).entry);
    for (guint i = 0; i < wanted->len; i++) {
        const Task *task = &g_array_index(wanted, Task, i);
        const Case *control = task->entry->build_control;
        if (!task->mode || !control || control == task->entry ||
            !g_hash_table_add(present, (gpointer)control))
            continue;
        Task added = {control, settings_choose_mode(settings, control), .repetition = 1,
                      .is_only_for_its_build = true};
        g_array_append_val(tasks, added);
    }
}

GArray *plan_tasks(const RunSettings *settings, const Case *last_resort, const GPtrArray *cases)
{
    g_autoptr(GArray) wanted = list_wanted(settings, cases);
    const Case *controls[MAX_RUNTIMES] = {0};
    unsigned modes[MAX_RUNTIMES] = {0};
    for (guint i = 0; i < wanted->len; i++) {
        const Task *task = &g_array_index(wanted, Task, i);
        controls[task_runtime(task)->index] = task->entry->control;
        modes[task_runtime(task)->index] |= task->mode;
    }
    GArray *tasks = g_array_new(FALSE, FALSE, sizeof(Task));
    for (unsigned runtime = 0; runtime < MAX_RUNTIMES; runtime++)
        if (modes[runtime])
            add_controls(tasks, settings, controls[runtime], modes[runtime]);
    if (tasks->len == 0)
        add_controls(tasks, settings, last_resort, 0);
    guint control_count = tasks->len;
    add_controls_of_builds(tasks, settings, wanted);
    for (guint i = 0; i < wanted->len; i++)
        if (!merge_with_control(tasks, control_count, &g_array_index(wanted, Task, i)))
            g_array_append_val(tasks, g_array_index(wanted, Task, i));
    return tasks;
}

// ---- Groups

// The order in which the tasks of a batch get their rounds.
typedef enum {
    TURN_BEFORE_AGENT,
    TURN_CONTROL,
    TURN_COMPANY,
    TURN_COMPANY_WITH_COUNTERS, // the wait after these is also that before the first one alone
    TURN_ALONE,
    TURN_NEVER,
} Turn;

static Turn turn_of(const Task *task, const RunSettings *settings, int rounds)
{
    if (rounds == PLAN_DECIDED)
        return TURN_NEVER;
    Needs needs = sharing_needs(task, settings, rounds);
    // A case that cannot be launched is about a process that is older than its profiler.
    bool comes_early = task->is_control || !(task->entry->expectation->modes & MODE_LAUNCH);
    if (comes_early && rounds == 0 && !needs.solitude && sharing_has_agent(task, settings))
        return TURN_BEFORE_AGENT;
    return task->is_control ? TURN_CONTROL
           : needs.solitude ? TURN_ALONE
           : needs.counters ? TURN_COMPANY_WITH_COUNTERS
                            : TURN_COMPANY;
}

// A profiler that is started for each group does best with a single one.
static guint largest_company(const Task *task, const RunSettings *settings)
{
    if (!sharing_has_agent(task, settings))
        return G_MAXUINT;
    return settings->jobs * (settings->adapter->learns_in_order ? WORKLOADS_A_JOB_WITH_ONE_WARM_UP
                                                                : WORKLOADS_A_JOB);
}

Group plan_next_group(const GPtrArray *batch, const int *rounds, const RunSettings *settings)
{
    g_autofree Turn *turns = g_new(Turn, batch->len);
    Turn first = TURN_ALONE;
    guint company = 0;
    for (guint i = 0; i < batch->len; i++) {
        turns[i] = turn_of(batch->pdata[i], settings, rounds[i]);
        first = MIN(first, turns[i]);
        company += turns[i] == TURN_COMPANY;
    }
    Turn last = first;
    guint most = first == TURN_ALONE ? 1 : G_MAXUINT;
    if (first == TURN_COMPANY && company > largest_company(batch->pdata[0], settings))
        most = largest_company(batch->pdata[0], settings);
    else if (first == TURN_COMPANY)
        last = TURN_COMPANY_WITH_COUNTERS;

    Group group = {g_array_new(FALSE, FALSE, sizeof(guint)),
                   .precedes_agent = first == TURN_BEFORE_AGENT};
    for (guint i = 0; i < batch->len && group.members->len < most; i++) {
        if (turns[i] > last)
            continue;
        g_array_append_val(group.members, i);
        group.needs_counters |= sharing_needs(batch->pdata[i], settings, rounds[i]).counters;
    }
    return group;
}

// ---- Stages

enum {
    STAGE_CONTROLS,
    STAGE_CONTROLS_OF_BUILDS,
    STAGE_SINGLE_CASES,
    STAGE_UNDISTURBED_CASES, // the profiler of another job may interrupt every processor
    STAGE_SHARED_CASES,
    STAGE_SHARED_AT_DEFAULT_RATE,
    STAGE_COPIES, // and one more for each further repetition
};

// A case that runs alone mostly waits for counters, and nothing that its agent sees may work
// meanwhile. So the others work under other copies of the agent, which it cannot see.
typedef enum {
    COPY_FOR_COMPANY,
    COPY_FOR_SOLITUDE,
    COPY_AT_DEFAULT_RATE,
    COPY_COUNT,
    NO_COPY = COPY_COUNT, // the task stays with the control
} Copy;

static bool must_be_undisturbed(const Task *task)
{
    return task->entry->expectation->cost == COST_CASE_OVERHEAD;
}

static Copy copy_for(const Task *task, const RunSettings *settings)
{
    Turn turn = turn_of(task, settings, 0);
    if (!sharing_has_agent(task, settings) || must_be_undisturbed(task))
        return NO_COPY;
    return task->entry->at_default_rate ? COPY_AT_DEFAULT_RATE
           : turn <= TURN_CONTROL       ? NO_COPY
           : turn == TURN_ALONE         ? COPY_FOR_SOLITUDE
                                        : COPY_FOR_COMPANY;
}

static bool uses_copies(const GArray *tasks, const RunSettings *settings)
{
    unsigned counts[NO_COPY + 1] = {0};
    for (guint i = 0; i < tasks->len; i++)
        if (g_array_index(tasks, Task, i).repetition == 1)
            counts[copy_for(&g_array_index(tasks, Task, i), settings)]++;
    return settings->adapter->runs_side_by_side && settings->jobs > 1 &&
           counts[COPY_FOR_COMPANY] >= FEWEST_IN_COMPANY_FOR_COPIES &&
           counts[COPY_FOR_SOLITUDE] >= FEWEST_ALONE_FOR_COPIES;
}

// Tasks with the same seat are one batch.
typedef struct {
    unsigned stage, batch;
} Seat;

static Seat seat_of(const Task *task, guint index, const RunSettings *settings, bool has_copies)
{
    // An agent serves its control and goes on with the cases.
    if (task->is_control && !sharing_has_agent(task, settings))
        return (Seat){STAGE_CONTROLS, index};
    if (task->mode != MODE_SYSTEM && task->entry == task->entry->build_control)
        return (Seat){STAGE_CONTROLS_OF_BUILDS, index};
    if (task->mode != MODE_SYSTEM)
        return (Seat){must_be_undisturbed(task) ? STAGE_UNDISTURBED_CASES : STAGE_SINGLE_CASES,
                      index};
    unsigned repeated = MAX(task->repetition, 1) - 1;
    if (has_copies && copy_for(task, settings) != NO_COPY)
        return (Seat){STAGE_COPIES + repeated, copy_for(task, settings)};
    return (Seat){task->entry->at_default_rate ? STAGE_SHARED_AT_DEFAULT_RATE : STAGE_SHARED_CASES,
                  repeated};
}

static void stage_clear(gpointer stage)
{
    g_ptr_array_unref(((Stage *)stage)->batches);
}

static GPtrArray *list_batches(const GArray *tasks, const Seat *seats, unsigned stage)
{
    GPtrArray *batches = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_seat = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < tasks->len; i++) {
        if (seats[i].stage != stage)
            continue;
        gpointer key = GUINT_TO_POINTER(seats[i].batch);
        GPtrArray *batch = g_hash_table_lookup(by_seat, key);
        if (!batch) {
            g_ptr_array_add(batches, batch = g_ptr_array_new());
            g_hash_table_insert(by_seat, key, batch);
        }
        g_ptr_array_add(batch, &g_array_index(tasks, Task, i));
    }
    return batches;
}

static unsigned batches_at_once(unsigned stage, const RunSettings *settings)
{
    if (stage >= STAGE_COPIES)
        return COPY_COUNT;
    // A shared batch keeps all the jobs busy by itself. The controls of a profiler that has only
    // system mode share the run's namespaces, where two starts would want the same port.
    bool take_turns = stage == STAGE_CONTROLS ? adapter_modes(settings->adapter) == MODE_SYSTEM
                                              : stage > STAGE_SINGLE_CASES;
    return take_turns ? 1 : settings->jobs;
}

GArray *plan_stages(const GArray *tasks, const RunSettings *settings)
{
    g_autofree Seat *seats = g_new(Seat, tasks->len);
    bool has_copies = uses_copies(tasks, settings);
    unsigned last = 0;
    for (guint i = 0; i < tasks->len; i++) {
        seats[i] = seat_of(&g_array_index(tasks, Task, i), i, settings, has_copies);
        last = MAX(last, seats[i].stage);
    }
    GArray *stages = g_array_new(FALSE, FALSE, sizeof(Stage));
    g_array_set_clear_func(stages, stage_clear);
    for (unsigned number = 0; number <= last; number++) {
        Stage stage = {list_batches(tasks, seats, number), batches_at_once(number, settings)};
        if (stage.batches->len > 0)
            g_array_append_val(stages, stage);
        else
            stage_clear(&stage);
    }
    return stages;
}
