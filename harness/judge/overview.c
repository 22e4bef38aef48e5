#include "harness/judge/overview.h"

#include "harness/judge/cost_rules.h"
#include "harness/judge/phase_times.h"
#include "lib/write_folded.h"

#include <math.h>
#include <string.h>

enum {
    MAX_FOLDED_BYTES = 32 << 10,
    UNNAMED_FRAME_BYTES = 32,
    KEPT_BYTES_A_ROUND = 8 * MAX_FOLDED_BYTES, // later rounds may change which are the commonest
};

struct Overview {
    Profile *stacks;
    double left_out; // samples of stacks that are too rare to be shown
    double counters[COUNTER_COUNT];
    bool present[COUNTER_COUNT];
    double cpu_ns, wall_ns;
    uint64_t seed; // of the first round
    bool has_seed, named_by_us;
    const char *cost_scope;
    double profiler_cpu_seconds, peak_memory_bytes, descriptors;
    double gauged_seconds, taken_seconds;
};

Overview *overview_new(void)
{
    Overview *overview = g_new0(Overview, 1);
    overview->stacks = profile_new();
    overview->profiler_cpu_seconds = overview->peak_memory_bytes = overview->descriptors = NAN;
    return overview;
}

void overview_free(Overview *overview)
{
    if (!overview)
        return;
    profile_free(overview->stacks);
    g_free(overview);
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

// A flame graph shows only a frame's name, if it has one. A profile stores each name once.
static const void *shown_part(const Frame *frame)
{
    return frame->function ? (const void *)frame->function : frame;
}

static guint hash_as_shown(gconstpointer key)
{
    const Stack *stack = key;
    uint64_t hash = 0;
    for (uint32_t i = 0; i < stack->depth; i++)
        hash = (hash ^ (hash >> 32) ^ (uintptr_t)shown_part(stack->frames[i])) * 0x9e3779b97f4a7c15;
    return hash >> 32;
}

static gboolean read_the_same(gconstpointer left, gconstpointer right)
{
    const Stack *a = left, *b = right;
    for (uint32_t i = 0; a->depth == b->depth && i < a->depth; i++)
        if (shown_part(a->frames[i]) != shown_part(b->frames[i]) ||
            a->frames[i]->flags != b->frames[i]->flags)
            return false;
    return a->depth == b->depth;
}

static gint commonest_first(gconstpointer left, gconstpointer right)
{
    double a = ((const Stack *)left)->count, b = ((const Stack *)right)->count;
    return (a < b) - (a > b);
}

// Of Stack: one for all that read the same, with their frames borrowed, the commonest first.
static GArray *merge_and_sort(const GPtrArray *stacks)
{
    GArray *merged = g_array_sized_new(FALSE, FALSE, sizeof(Stack), stacks->len);
    g_autoptr(GHashTable) known = g_hash_table_new(hash_as_shown, read_the_same);
    for (guint i = 0; i < stacks->len; i++) {
        const Stack *stack = stacks->pdata[i];
        Stack *same = g_hash_table_lookup(known, stack);
        if (same) {
            same->count += stack->count;
            continue;
        }
        // The array has room for all, so it does not move.
        g_array_append_val(merged, ((Stack){stack->frames, stack->depth, .count = stack->count}));
        g_hash_table_add(known, &g_array_index(merged, Stack, merged->len - 1));
    }
    g_array_sort(merged, commonest_first);
    return merged;
}

static void copy_as_shown(Profile *kept, const Stack *stack)
{
    g_autofree const Frame **frames = g_new(const Frame *, stack->depth + 1);
    for (uint32_t i = 0; i < stack->depth; i++) {
        const Frame *frame = stack->frames[i];
        Frame named = {.function = frame->function, .flags = frame->flags};
        frames[i] = profile_frame(kept, frame->function ? &named : frame);
    }
    profile_add(kept, &(Stack){frames, stack->depth, .count = stack->count});
}

// Copies the commonest stacks whose text fits into `room`, and returns the samples of the others.
// Those are left out before anything is copied, since a profile can hold millions.
static double keep_commonest(Profile *kept, const GPtrArray *stacks, size_t room)
{
    g_autoptr(GArray) merged = merge_and_sort(stacks);
    double left_out = 0;
    for (guint i = 0; i < merged->len; i++) {
        const Stack *stack = &g_array_index(merged, Stack, i);
        size_t bytes = stack->depth <= room / 2 ? folded_bytes(stack, room) : SIZE_MAX;
        if (bytes <= room) {
            copy_as_shown(kept, stack);
            room -= bytes;
        } else {
            left_out += stack->count;
        }
    }
    return left_out;
}

static bool any_is_named_by_us(const GPtrArray *stacks)
{
    for (guint i = 0; i < stacks->len; i++) {
        const Stack *stack = stacks->pdata[i];
        for (uint32_t j = 0; j < stack->depth; j++)
            if (stack->frames[j]->flags & FRAME_NAMED_BY_US)
                return true;
    }
    return false;
}

void overview_add_round(Overview *overview, const Round *round)
{
    overview->left_out += keep_commonest(overview->stacks, round->stacks, KEPT_BYTES_A_ROUND);
    overview->named_by_us = overview->named_by_us || any_is_named_by_us(round->stacks);
    for (Counter i = 0; i < COUNTER_COUNT; i++) {
        double value, *sum = &overview->counters[i];
        if (round_counter(round, i, NULL, &value) == SOURCE_NONE)
            continue;
        *sum = i == COUNTER_PROC_PARSE_USEC_MAX ? MAX(*sum, value) : *sum + value;
        overview->present[i] = true;
    }
    overview->cpu_ns += round->cpu_ns;
    if (round->evidence->truth)
        overview->wall_ns += round->cpu_ns * phase_times_stretch(round->evidence->truth);
    if (round->evidence->truth && !overview->has_seed) {
        overview->seed = round->evidence->truth->seed;
        overview->has_seed = true;
    }
}

void overview_add_costs(Overview *overview, const Round *round)
{
    const Usage *usage = &round->evidence->usage;
    if (!usage->scope)
        return;
    if (g_strcmp0(overview->cost_scope, COST_SCOPE_SHARED) != 0)
        overview->cost_scope = usage->scope;
    double cpu_seconds = cost_figure(COST_CPU, usage);
    if (!isnan(cpu_seconds))
        overview->profiler_cpu_seconds = fmax(overview->profiler_cpu_seconds, 0) + cpu_seconds;
    overview->peak_memory_bytes =
        fmax(overview->peak_memory_bytes, cost_figure(COST_MEMORY, usage));
    overview->descriptors = fmax(overview->descriptors, cost_figure(COST_DESCRIPTORS, usage));
    double share = cost_share_taken(round);
    if (!isnan(share)) {
        overview->gauged_seconds += round->cpu_ns / 1e9;
        overview->taken_seconds += share * round->cpu_ns / 1e9;
    }
}

static Costs costs_of(const Overview *overview)
{
    double gauged = overview->gauged_seconds, taken = gauged > 0 ? overview->taken_seconds : NAN;
    return (Costs){
        .scope = g_strdup(overview->cost_scope),
        .cpu_seconds = round(overview->profiler_cpu_seconds * 1e6) / 1e6,
        .peak_memory_bytes = overview->peak_memory_bytes,
        .descriptors = overview->descriptors,
        .overhead = round(taken / gauged * 1e5) / 1e5,
        .taken_seconds = round(taken * 1e6) / 1e6,
    };
}

// The stacks that do not fit become one line, so that the total stays true.
static char *commonest_as_folded(const Overview *overview)
{
    g_autoptr(Profile) kept = profile_new();
    double left_out =
        overview->left_out + keep_commonest(kept, overview->stacks->stacks, MAX_FOLDED_BYTES);
    GString *text = write_folded(kept, FOLDED_MARK_KERNEL);
    if (left_out > 0)
        g_string_append_printf(text, "[other stacks] %.15g\n", left_out);
    return g_string_free(text, FALSE);
}

void overview_fill(const Overview *overview, CaseResult *result)
{
    result->samples = overview->stacks->samples + overview->left_out;
    result->folded = result->samples > 0 ? commonest_as_folded(overview) : NULL;
    result->cpu_seconds = overview->cpu_ns / 1e9;
    result->wall_seconds = overview->wall_ns / 1e9;
    result->costs = costs_of(overview);
    result->seed = overview->seed;
    result->named_by_us = overview->named_by_us;
    for (Counter i = 0; i < COUNTER_COUNT; i++)
        if (overview->present[i])
            g_hash_table_insert(result->counters, g_strdup(counter_name(i)),
                                g_memdup2(&overview->counters[i], sizeof(double)));
}
