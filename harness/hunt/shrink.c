// Each round tries all its candidates in one run, since an agent is slow to start.
#include "harness/hunt/shrink.h"

#include "harness/hunt/settle.h"

#include <stddef.h>
#include <string.h>

enum {
    SINGLE_PATHS_TRIED = 4 // for a fault of the whole profile, which most paths show
};

static const Effort glance = {.most_rounds = 1};

static GArray *plans_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Plan));
}

// Returns whether it is new, and differs from the plan so far.
static bool propose(const Shrinking *shrinking, GArray *candidates, Plan plan)
{
    plan_settle(&plan, shrinking->palette);
    for (guint i = 0; i < candidates->len; i++)
        if (memcmp(&g_array_index(candidates, Plan, i), &plan, sizeof plan) == 0)
            return false;
    if (!plan.path_count || memcmp(&shrinking->plan, &plan, sizeof plan) == 0)
        return false;
    g_array_append_val(candidates, plan);
    return true;
}

static GPtrArray *try_all(const Shrinking *shrinking, const GArray *candidates, GError **error)
{
    return rig_run(shrinking->rig, (const Plan *)candidates->data, candidates->len, glance, error);
}

// Goes on from the first candidate that still shows the fault, if any.
static bool adopt_first(Shrinking *shrinking, const GArray *candidates,
                        bool (*shows)(const Fault *, const CaseResult *), bool *adopted,
                        GError **error)
{
    *adopted = false;
    if (!candidates->len)
        return true;
    g_autoptr(GPtrArray) results = try_all(shrinking, candidates, error);
    for (guint i = 0; results && i < results->len && !*adopted; i++)
        if ((*adopted = shows(&shrinking->fault, results->pdata[i])))
            shrinking->plan = g_array_index(candidates, Plan, i);
    return results != NULL;
}

static Plan without_paths(const Shrinking *shrinking, unsigned first, unsigned count)
{
    Plan plan = shrinking->plan;
    for (unsigned i = MIN(first + count, plan.path_count); i-- > first;)
        if (plan.paths[i].label != shrinking->fault.label)
            plan_drop_paths(&plan, i, 1);
    return plan;
}

// One lost path is too little for the phase of a whole program to show, so that is seen alone or
// not at all.
static bool isolate(Shrinking *shrinking, bool *recurs, GError **error)
{
    g_autoptr(GArray) alone = plans_new(), whole = plans_new();
    propose(shrinking, alone, without_paths(shrinking, 0, MOST_PATHS));
    for (unsigned i = 0; shrinking->fault.label == ANY_PATH && i < SINGLE_PATHS_TRIED; i++) {
        Plan plan = without_paths(shrinking, i + 1, MOST_PATHS);
        plan_drop_paths(&plan, 0, MIN(i, plan.path_count));
        propose(shrinking, alone, plan);
    }
    g_array_append_val(whole, shrinking->plan);
    return adopt_first(shrinking, alone, fault_is_hinted, recurs, error) &&
           (*recurs || adopt_first(shrinking, whole, fault_is_hinted, recurs, error));
}

bool shrink_paths(Shrinking *shrinking, bool *recurs, GError **error)
{
    if (!isolate(shrinking, recurs, error))
        return false;
    for (unsigned parts = 2; *recurs && !rig_is_interrupted(shrinking->rig);) {
        unsigned count = shrinking->plan.path_count, size = (count + parts - 1) / parts;
        g_autoptr(GArray) candidates = plans_new();
        for (unsigned first = 0; first < count; first += size)
            propose(shrinking, candidates, without_paths(shrinking, first, size));
        bool adopted;
        if (!adopt_first(shrinking, candidates, fault_is_hinted, &adopted, error))
            return false;
        if (!adopted && size == 1)
            break;
        parts = adopted ? MAX(parts - 1, 2) : parts * 2;
    }
    return true;
}

// One simplification. Any number of them can be made together.
typedef struct {
    size_t offset; // in the plan: of a byte, or of a step to drop
    uint8_t mask;  // the bits of that byte which stay
    bool drops_step;
} Move;

// Moves are in the order of their offsets, so going backwards, a dropped step shifts no other move.
static Plan after_moves(Plan plan, const Move *moves, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        if (!moves[i].drops_step)
            ((uint8_t *)&plan)[moves[i].offset] &= moves[i].mask;
    for (unsigned i = count; i-- > 0;) {
        if (!moves[i].drops_step)
            continue;
        size_t within = moves[i].offset - offsetof(Plan, paths);
        Path *path = &plan.paths[within / sizeof(Path)];
        if (path->length > 1)
            path_drop_step(path, (within % sizeof(Path) - offsetof(Path, steps)) / sizeof(Step));
    }
    return plan;
}

typedef struct {
    const Shrinking *shrinking;
    GArray *moves, *candidates; // one of each for every move that changes something
} Menu;

static void offer(const Menu *menu, const void *place, uint8_t mask, bool drops_step)
{
    const Plan *plan = &menu->shrinking->plan;
    Move move = {(size_t)((const char *)place - (const char *)plan), mask, drops_step};
    if (propose(menu->shrinking, menu->candidates, after_moves(*plan, &move, 1)))
        g_array_append_val(menu->moves, move);
}

static void offer_bytes(const Menu *menu, const void *start, size_t size)
{
    for (size_t i = 0; i < size; i++)
        offer(menu, (const char *)start + i, 0, false);
}

static void offer_coarse_moves(const Menu *menu)
{
    const Plan *plan = &menu->shrinking->plan;
    offer_bytes(menu, plan->modules, sizeof plan->modules);
    for (const Path *path = plan->paths; path < plan->paths + plan->path_count; path++) {
        offer(menu, &path->event, 0, false);
        offer(menu, &path->library, 0, false);
        for (const Step *step = path->steps; step < path->steps + path->length; step++)
            offer(menu, step, 0, true);
    }
}

static void offer_fine_moves(const Menu *menu)
{
    const Plan *plan = &menu->shrinking->plan;
    for (const Path *path = plan->paths; path < plan->paths + plan->path_count; path++) {
        for (const Step *step = path->steps; step < path->steps + path->length; step++) {
            offer_bytes(menu, step, sizeof *step);
            for (unsigned bit = 0; bit < PRESERVED_REGISTERS; bit++)
                offer(menu, &step->assembly.saved, (uint8_t) ~(1U << bit), false);
        }
    }
}

// Finds the moves that keep the fault one by one, and then makes as many of them at once as it can.
static bool simplify(Shrinking *shrinking, void (*offer_moves)(const Menu *), bool *has_shrunk,
                     GError **error)
{
    g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(Move));
    g_autoptr(GArray) singles = plans_new(), together = plans_new();
    offer_moves(&(Menu){shrinking, moves, singles});
    *has_shrunk = false;
    if (!moves->len)
        return true;
    g_autoptr(GPtrArray) results = try_all(shrinking, singles, error);
    if (!results)
        return false;
    for (guint i = moves->len; i-- > 0;)
        if (!fault_is_proved(&shrinking->fault, results->pdata[i]))
            g_array_remove_index(moves, i);
    if (!moves->len)
        return true;
    for (unsigned count = moves->len; count > 1; count = count * 2 / 3)
        propose(shrinking, together, after_moves(shrinking->plan, (Move *)moves->data, count));
    if (!adopt_first(shrinking, together, fault_is_proved, has_shrunk, error))
        return false;
    if (!*has_shrunk) {
        shrinking->plan = after_moves(shrinking->plan, (Move *)moves->data, 1);
        plan_settle(&shrinking->plan, shrinking->palette);
    }
    return *has_shrunk = true;
}

bool shrink_steps(Shrinking *shrinking, GError **error)
{
    void (*const stages[])(const Menu *) = {offer_coarse_moves, offer_fine_moves};
    // A plainer step can free its neighbour, so it goes on until both stages in a row find nothing.
    for (unsigned stage = 0, idle = 0; idle < G_N_ELEMENTS(stages);) {
        bool has_shrunk;
        if (!simplify(shrinking, stages[stage], &has_shrunk, error))
            return false;
        idle = has_shrunk ? 0 : idle + 1;
        stage ^= !has_shrunk;
    }
    return true;
}
