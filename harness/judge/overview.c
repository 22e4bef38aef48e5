#include "harness/judge/overview.h"

#include "lib/write_folded.h"

#include <string.h>

enum {
    MAX_FOLDED_BYTES = 32 << 10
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

static double count_of_line(const char *line)
{
    return g_ascii_strtod(strrchr(line, ' '), NULL);
}

static gint commonest_first(gconstpointer left, gconstpointer right)
{
    double a = count_of_line(*(char *const *)left), b = count_of_line(*(char *const *)right);
    return (a < b) - (a > b);
}

// The rare stacks that do not fit become one line, so that the total stays true.
static char *commonest_as_folded(const Profile *profile)
{
    g_autoptr(GString) all = write_folded(profile, FOLDED_MARK_KERNEL);
    if (all->len <= MAX_FOLDED_BYTES)
        return g_strdup(all->str);
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    for (char *rest = all->str; rest && *rest;)
        g_ptr_array_add(lines, strsep(&rest, "\n"));
    g_ptr_array_sort(lines, commonest_first);

    GString *kept = g_string_new(NULL);
    double left_out = 0;
    for (guint i = 0; i < lines->len; i++) {
        const char *line = lines->pdata[i];
        if (kept->len + strlen(line) < MAX_FOLDED_BYTES)
            g_string_append_printf(kept, "%s\n", line);
        else
            left_out += count_of_line(line);
    }
    g_string_append_printf(kept, "[other stacks] %.15g\n", left_out);
    return g_string_free(kept, FALSE);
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
