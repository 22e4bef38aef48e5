#include "lib/counters.h"

#include <string.h>

static const struct {
    const char *name, *meaning;
} counter_table[COUNTER_COUNT] = {
#define UNWIND_ROW(identifier, name, words) {"unwind." name, words},
#define OTHER_ROW(identifier, name, words) {name, words},
    UNWIND_OUTCOMES(UNWIND_ROW) OTHER_COUNTERS(OTHER_ROW)};

const char *counter_name(Counter counter)
{
    return counter_table[counter].name;
}

const char *counter_meaning(Counter counter)
{
    return counter_table[counter].meaning;
}

bool counter_from_name(const char *name, Counter *counter)
{
    for (Counter i = 0; i < COUNTER_COUNT; i++) {
        if (strcmp(name, counter_table[i].name) == 0) {
            *counter = i;
            return true;
        }
    }
    return false;
}

void counter_set_add(CounterSet *set, Counter counter, uint64_t amount)
{
    set->value[counter] += amount;
    set->present[counter] = true;
}

static void process_free(gpointer data)
{
    ProcessCounters *process = data;
    g_free(process->comm);
    g_free(process);
}

Counters *counters_new(void)
{
    Counters *counters = g_new0(Counters, 1);
    counters->processes = g_ptr_array_new_with_free_func(process_free);
    return counters;
}

void counters_free(Counters *counters)
{
    if (!counters)
        return;
    g_ptr_array_unref(counters->processes);
    g_free(counters);
}

ProcessCounters *counters_add_process(Counters *counters, int32_t pid, const char *comm)
{
    ProcessCounters *process = g_new0(ProcessCounters, 1);
    process->pid = pid;
    process->comm = g_strdup(comm);
    g_ptr_array_add(counters->processes, process);
    return process;
}

// A counter that has fallen was started again, so all of it is new.
static void set_subtract(CounterSet *set, const CounterSet *earlier)
{
    for (Counter i = 0; i < COUNTER_COUNT; i++)
        if (i != COUNTER_PROC_PARSE_USEC_MAX && set->value[i] >= earlier->value[i])
            set->value[i] -= earlier->value[i];
}

void counters_subtract(Counters *counters, const Counters *earlier)
{
    set_subtract(&counters->global, &earlier->global);
    g_autoptr(GHashTable) by_pid = g_hash_table_new(g_int_hash, g_int_equal);
    for (guint i = 0; i < earlier->processes->len; i++) {
        ProcessCounters *process = earlier->processes->pdata[i];
        g_hash_table_insert(by_pid, &process->pid, &process->counters);
    }
    for (guint i = 0; i < counters->processes->len; i++) {
        ProcessCounters *process = counters->processes->pdata[i];
        const CounterSet *before = g_hash_table_lookup(by_pid, &process->pid);
        if (before)
            set_subtract(&process->counters, before);
    }
}

static json_t *set_to_json(const CounterSet *set)
{
    json_t *object = json_object();
    for (Counter i = 0; i < COUNTER_COUNT; i++)
        if (set->present[i])
            json_object_set_new(object, counter_name(i), json_integer((json_int_t)set->value[i]));
    return object;
}

json_t *counters_to_json(const Counters *counters)
{
    json_t *processes = json_array();
    for (guint i = 0; i < counters->processes->len; i++) {
        const ProcessCounters *process = counters->processes->pdata[i];
        g_autofree char *comm = g_utf8_make_valid(process->comm ? process->comm : "", -1);
        json_array_append_new(processes, json_pack("{si ss so}", "pid", process->pid, "comm", comm,
                                                   "counters", set_to_json(&process->counters)));
    }
    return json_pack("{si so so}", "version", 1, "global", set_to_json(&counters->global),
                     "processes", processes);
}
