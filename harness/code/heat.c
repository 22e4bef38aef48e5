#include "harness/code/heat.h"

#include "harness/code/loops.h"

enum {
    HEAT_RETURNS = 1 << 0,
    HEAT_PACED = 1 << 1, // a call of it runs a phase, or a step of one
    HEAT_BEGINS_PHASE = 1 << 2,
    HEAT_WAITS = 1 << 3, // it, or something that it calls, has a loop of the case's own
    HEAT_OFTEN = 1 << 4,
    HEAT_BOTTOMS_OUT = 1 << 5, // no recursion lies below it
};

// Applies `step` to each routine until no flags change. Each only ever adds some.
static void settle(const GPtrArray *routines, bool (*step)(Routine *routine))
{
    for (bool changed = true; changed;) {
        changed = false;
        for (guint i = 0; i < routines->len; i++)
            changed |= step(routines->pdata[i]);
    }
}

static bool add_heat(Routine *routine, unsigned heat)
{
    bool is_new = heat & ~routine->heat;
    routine->heat |= heat;
    return is_new;
}

static bool note_ends(Routine *routine)
{
    bool is_step = g_str_equal(routine->name, "ft_pace_next") ||
                   g_str_has_prefix(routine->function->name, "flametest::next_step");
    unsigned heat = is_step ? HEAT_PACED : 0;
    if (g_str_equal(routine->name, "ft_pace_begin"))
        heat |= HEAT_PACED | HEAT_BEGINS_PHASE;
    bool bottoms_out = true;
    for (guint i = 0; i < routine->instructions->len; i++) {
        const Instruction *instruction = routine_instruction(routine, i);
        const Routine *callee = instruction->callee;
        if (instruction->flow != FLOW_ON && instruction->flow != FLOW_CALL && callee != routine)
            heat |= HEAT_RETURNS;
        if (!callee || !routine_is_left_by(routine, instruction))
            continue;
        if (callee->heat & HEAT_BEGINS_PHASE)
            heat |= HEAT_PACED | HEAT_BEGINS_PHASE;
        bottoms_out &= callee->in_library || (callee->heat & HEAT_BOTTOMS_OUT);
    }
    return add_heat(routine, heat | (bottoms_out ? HEAT_BOTTOMS_OUT : 0));
}

// A loop through a call that never returns is none, and one through a phase is slow.
static bool ends_loops(const Instruction *instruction)
{
    return instruction->flow == FLOW_CALL && instruction->callee &&
           (instruction->callee->heat & (HEAT_PACED | HEAT_RETURNS)) != HEAT_RETURNS;
}

static bool note_waiting(Routine *routine)
{
    for (guint i = 0; !routine->in_library && i < routine->instructions->len; i++) {
        const Instruction *instruction = routine_instruction(routine, i);
        bool is_indirect = instruction->flow == FLOW_CALL && !instruction->target;
        if (instruction->in_loop || is_indirect ||
            (instruction->callee && (instruction->callee->heat & HEAT_WAITS)))
            return add_heat(routine, HEAT_WAITS);
    }
    return false;
}

static bool runs_often(const Routine *routine, const Instruction *instruction)
{
    return instruction->in_loop || (routine->heat & HEAT_OFTEN);
}

static bool heat_callees(Routine *routine)
{
    bool changed = false;
    for (guint i = 0; i < routine->instructions->len; i++) {
        const Instruction *instruction = routine_instruction(routine, i);
        Routine *callee = instruction->callee;
        if (callee && runs_often(routine, instruction) &&
            (callee != routine || instruction->flow == FLOW_CALL))
            changed |= add_heat(callee, HEAT_OFTEN);
    }
    return changed;
}

static bool often_calls_the_unknown(const Routine *routine)
{
    for (guint i = 0; !routine->in_library && i < routine->instructions->len; i++) {
        const Instruction *instruction = routine_instruction(routine, i);
        if (!instruction->callee && routine_is_left_by(routine, instruction) &&
            runs_often(routine, instruction))
            return true;
    }
    return false;
}

// Who calls through a pointer cannot be seen, but nobody runs a phase often.
static void heat_those_with(const GPtrArray *routines, CodeTrait trait)
{
    for (guint i = 0; i < routines->len; i++) {
        Routine *routine = routines->pdata[i];
        if ((routine->function->traits & trait) && !(routine->heat & HEAT_PACED) &&
            !g_str_equal(routine->name, "main"))
            routine->heat |= HEAT_OFTEN;
    }
    settle(routines, heat_callees);
}

static bool any_often_calls_the_unknown(const GPtrArray *routines)
{
    for (guint i = 0; i < routines->len; i++)
        if (often_calls_the_unknown(routines->pdata[i]))
            return true;
    return false;
}

void heat_find(const GPtrArray *routines)
{
    settle(routines, note_ends);
    for (guint i = 0; i < routines->len; i++) {
        Routine *routine = routines->pdata[i];
        loops_find(routine, ends_loops);
        if (!(routine->heat & (HEAT_BOTTOMS_OUT | HEAT_PACED)))
            routine->heat |= HEAT_OFTEN;
    }
    settle(routines, note_waiting);
    heat_those_with(routines, CODE_POINTED_TO);
    if (any_often_calls_the_unknown(routines))
        heat_those_with(routines, CODE_GLOBAL);
}

bool heat_is_called_often(const Routine *routine)
{
    return routine->heat & HEAT_OFTEN;
}

bool heat_lingers(const Routine *routine, const Instruction *instruction)
{
    // The sample of a slow instruction is at the next.
    bool is_first = instruction->address == routine->start;
    return runs_often(routine, instruction) || instruction->is_slow ||
           (!is_first && instruction[-1].is_slow) ||
           (routine->heat & (HEAT_WAITS | HEAT_BOTTOMS_OUT)) != (HEAT_WAITS | HEAT_BOTTOMS_OUT);
}
