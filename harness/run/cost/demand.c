#include "harness/run/cost/demand.h"

#include <math.h>

typedef struct {
    ThreadTimes times;
    double cpu_at_last_sleep; // at the first reading after it
} History;

struct Demand {
    GHashTable *histories; // by tid
};

Demand *demand_new(void)
{
    Demand *demand = g_new(Demand, 1);
    demand->histories = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    return demand;
}

void demand_free(Demand *demand)
{
    g_hash_table_unref(demand->histories);
    g_free(demand);
}

// A thread that sleeps more often than it is preempted waits for work. Its time in the queue says
// how busy the machine is, and nothing of what it asks for.
static double asked_for(const History *history, const ThreadTimes *now, double seconds)
{
    const ThreadTimes *before = &history->times;
    double sleeps = now->sleeps - before->sleeps;
    if (sleeps == 0)
        return now->is_runnable && now->cpu_seconds > history->cpu_at_last_sleep;
    double cpu = now->cpu_seconds - before->cpu_seconds;
    if (now->preemptions - before->preemptions <= sleeps || cpu <= 0)
        return 0;
    return cpu / fmax(seconds - (now->queued_seconds - before->queued_seconds), cpu);
}

double demand_since_last(Demand *demand, const GArray *threads, double seconds)
{
    double processors = 0;
    for (guint i = 0; i < threads->len; i++) {
        const ThreadTimes *now = &g_array_index(threads, ThreadTimes, i);
        const History *old = g_hash_table_lookup(demand->histories, GINT_TO_POINTER(now->tid));
        processors += old ? asked_for(old, now, seconds) : 0;
        bool has_slept = !old || now->sleeps != old->times.sleeps;
        History history = {*now, has_slept ? now->cpu_seconds : old->cpu_at_last_sleep};
        g_hash_table_insert(demand->histories, GINT_TO_POINTER(now->tid),
                            g_memdup2(&history, sizeof history));
    }
    return processors;
}
