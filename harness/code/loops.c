#include "harness/code/loops.h"

#include <stdlib.h>

typedef struct {
    Instruction *next[2]; // either may be NULL
    unsigned entrances;   // from instructions that may still be in a loop
} Node;

static int compare_with_instruction(const void *key, const void *element)
{
    uint64_t address = *(const uint64_t *)key, own = ((const Instruction *)element)->address;
    return (address > own) - (address < own);
}

// Links each instruction to those that can follow it. False if some cannot be known: after a jump
// through a table, or one that may come back from a cold part.
static bool link_nodes(const Routine *routine, Node *nodes, bool (*ends)(const Instruction *))
{
    Instruction *first = routine_instruction(routine, 0);
    guint count = routine->instructions->len;
    for (guint i = 0; i < count; i++) {
        const Instruction *at = &first[i];
        if (at->flow == FLOW_STOP || ends(at))
            continue;
        if (at->flow != FLOW_JUMP && i + 1 < count)
            nodes[i].next[0] = &first[i + 1];
        if (at->flow == FLOW_JUMP || at->flow == FLOW_BRANCH) {
            nodes[i].next[1] =
                bsearch(&at->target, first, count, sizeof *first, compare_with_instruction);
            if (!at->target || (!nodes[i].next[1] && !routine_is_left_by(routine, at)))
                return false;
        }
        for (int way = 0; way < 2; way++)
            if (nodes[i].next[way])
                nodes[nodes[i].next[way] - first].entrances++;
    }
    return true;
}

// An instruction is in no loop if none leads to it, or it leads to none.
static bool rule_out(Instruction *first, Node *nodes, guint index)
{
    Instruction **next = nodes[index].next;
    bool leads_on = (next[0] && next[0]->in_loop) || (next[1] && next[1]->in_loop);
    if (!first[index].in_loop || (leads_on && nodes[index].entrances > 0))
        return false;
    first[index].in_loop = false;
    for (int way = 0; way < 2; way++)
        if (next[way])
            nodes[next[way] - first].entrances--;
    return true;
}

void loops_find(Routine *routine, bool (*ends)(const Instruction *instruction))
{
    guint count = routine->instructions->len;
    if (count == 0)
        return;
    Instruction *first = routine_instruction(routine, 0);
    for (guint i = 0; i < count; i++)
        first[i].in_loop = true;
    g_autofree Node *nodes = g_new0(Node, count);
    for (bool changed = link_nodes(routine, nodes, ends); changed;) {
        changed = false;
        for (guint i = 0; i < count; i++)
            changed |= rule_out(first, nodes, i);
        for (guint i = count; i-- > 0;)
            changed |= rule_out(first, nodes, i);
    }
}
