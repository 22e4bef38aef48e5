#include "harness/judge/overview.h"

#include "lib/write_folded.h"

#include <string.h>

enum {
    MAX_FOLDED_BYTES = 32 << 10,
    UNNAMED_FRAME_BYTES = 32,
};

struct Overview {
    Profile *stacks;
    double counters[COUNTER_COUNT];
    bool present[COUNTER_COUNT];
    double cpu_ns;
    uint64_t seed; // of the first round
    bool has_seed, named_by_us;
};

Overview *overview_new(void)
{
    Overview *overview = g_new0(Overview, 1);
    overview->stacks = profile_new();
    return overview;
}

void overview_free(Overview *overview)
{
    if (!overview)
        return;
    profile_free(overview->stacks);
    g_free(overview);
}

// Keeps only what a flame graph shows, so that stacks which read the same take room once.
static void add_stack(Overview *overview, const Stack *stack)
{
    g_autofree const Frame **frames = g_new(const Frame *, stack->depth + 1);
    for (uint32_t i = 0; i < stack->depth; i++) {
        const Frame *frame = stack->frames[i];
        Frame named = {.function = frame->function, .flags = frame->flags};
        frames[i] = profile_frame(overview->stacks, frame->function ? &named : frame);
        overview->named_by_us |= (frame->flags & FRAME_NAMED_BY_US) != 0;
    }
    profile_add(overview->stacks, &(Stack){frames, stack->depth, .count = stack->count});
}

void overview_add_round(Overview *overview, const Round *round)
{
    for (guint i = 0; i < round->stacks->len; i++)
        add_stack(overview, round->stacks->pdata[i]);
    for (Counter i = 0; i < COUNTER_COUNT; i++) {
        double value, *sum = &overview->counters[i];
        if (round_counter(round, i, NULL, &value) == SOURCE_NONE)
            continue;
        *sum = i == COUNTER_PROC_PARSE_USEC_MAX ? MAX(*sum, value) : *sum + value;
        overview->present[i] = true;
    }
    overview->cpu_ns += round->cpu_ns;
    if (round->evidence->truth && !overview->has_seed) {
        overview->seed = round->evidence->truth->seed;
        overview->has_seed = true;
    }
}

static gint commonest_first(gconstpointer left, gconstpointer right)
{
    double a = (*(const Stack *const *)left)->count, b = (*(const Stack *const *)right)->count;
    return (a < b) - (a > b);
}

// About the length of its folded line. It stops counting past `limit`.
static size_t folded_bytes(const Stack *stack, size_t limit)
{
    size_t bytes = 0;
    for (uint32_t i = 0; i < stack->depth && bytes <= limit; i++) {
        const char *function = stack->frames[i]->function;
        bytes += function ? strlen(function) + 1 : UNNAMED_FRAME_BYTES;
    }
    return bytes;
}

// The stacks that do not fit become one line, so that the total stays true. They are left out
// before any text is made, since a small profile can stand for a vast amount of it.
static char *commonest_as_folded(const Profile *profile)
{
    g_autoptr(GPtrArray) stacks = g_ptr_array_new();
    g_ptr_array_extend(stacks, profile->stacks, NULL, NULL);
    g_ptr_array_sort(stacks, commonest_first);

    g_autoptr(Profile) kept = profile_new();
    size_t room = MAX_FOLDED_BYTES;
    double left_out = 0;
    for (guint i = 0; i < stacks->len; i++) {
        const Stack *stack = stacks->pdata[i];
        size_t bytes = folded_bytes(stack, room);
        if (bytes <= room) {
            profile_add_copy(kept, stack);
            room -= bytes;
        } else {
            left_out += stack->count;
        }
    }
    GString *text = write_folded(kept, FOLDED_MARK_KERNEL);
    if (left_out > 0)
        g_string_append_printf(text, "[other stacks] %.15g\n", left_out);
    return g_string_free(text, FALSE);
}

void overview_fill(const Overview *overview, CaseResult *result)
{
    result->samples = overview->stacks->samples;
    result->folded = result->samples > 0 ? commonest_as_folded(overview->stacks) : NULL;
    result->cpu_seconds = overview->cpu_ns / 1e9;
    result->seed = overview->seed;
    result->named_by_us = overview->named_by_us;
    for (Counter i = 0; i < COUNTER_COUNT; i++)
        if (overview->present[i])
            g_hash_table_insert(result->counters, g_strdup(counter_name(i)),
                                g_memdup2(&overview->counters[i], sizeof(double)));
}
