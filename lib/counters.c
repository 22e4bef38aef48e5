#include "lib/counters.h"

#include <string.h>

static const struct {
    const char *name, *meaning;
} counter_table[COUNTER_COUNT] = {
#define UNWIND_ROW(identifier, name, words) {"unwind." name, words},
#define OTHER_ROW(identifier, name, words) {name, words},
    UNWIND_OUTCOMES(UNWIND_ROW) OTHER_COUNTERS(OTHER_ROW)};

const char *const counter_doubt_names[] = {"none",  "absent",   "empty", "renamed",
                                           "reset", "vanished", NULL};
const char *const absence_names[] = {"no-such-counter", "zero", "unknown", NULL};

typedef struct {
    int32_t pid;
    Counter counter;
    double value;
} SeriesValue;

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
    counters->series = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return counters;
}

void counters_free(Counters *counters)
{
    if (!counters)
        return;
    g_ptr_array_unref(counters->processes);
    g_hash_table_unref(counters->series);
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

void counters_note_series(Counters *counters, const char *name, int32_t pid, Counter counter,
                          double value)
{
    g_hash_table_insert(counters->series, g_strdup_printf("%d %d %s", pid, counter, name),
                        g_memdup2(&(SeriesValue){pid, counter, value}, sizeof(SeriesValue)));
}

static void set_subtract(CounterSet *set, const CounterSet *earlier)
{
    for (Counter i = 0; i < COUNTER_COUNT; i++) {
        if (!set->doubt[i])
            set->doubt[i] = earlier->doubt[i];
        if (set->doubt[i])
            set->value[i] = 0;
        else if (i != COUNTER_PROC_PARSE_USEC_MAX)
            set->value[i] -= MIN(set->value[i], earlier->value[i]);
    }
}

static CounterSet *set_of_pid(Counters *counters, GHashTable *sets, int32_t pid)
{
    gpointer key = GINT_TO_POINTER(pid);
    if (!g_hash_table_contains(sets, key))
        g_hash_table_insert(sets, key, &counters_add_process(counters, pid, NULL)->counters);
    return g_hash_table_lookup(sets, key);
}

// A sum can rise while one of its series starts again.
static void doubt_broken_series(Counters *counters, GHashTable *sets, const Counters *earlier)
{
    GHashTableIter entries;
    gpointer key, value;
    for (g_hash_table_iter_init(&entries, earlier->series);
         g_hash_table_iter_next(&entries, &key, &value);) {
        const SeriesValue *before = value, *now = g_hash_table_lookup(counters->series, key);
        if (now && (now->value >= before->value || now->counter == COUNTER_PROC_PARSE_USEC_MAX))
            continue;
        CounterDoubt *doubt = &set_of_pid(counters, sets, before->pid)->doubt[before->counter];
        if (!*doubt)
            *doubt = now ? DOUBT_RESET : DOUBT_VANISHED;
    }
}

void counters_subtract(Counters *counters, const Counters *earlier)
{
    g_autoptr(GHashTable) sets = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(sets, GINT_TO_POINTER(0), &counters->global);
    for (guint i = 0; i < counters->processes->len; i++) {
        ProcessCounters *process = counters->processes->pdata[i];
        g_hash_table_insert(sets, GINT_TO_POINTER(process->pid), &process->counters);
    }
    doubt_broken_series(counters, sets, earlier);
    set_subtract(&counters->global, &earlier->global);
    for (guint i = 0; i < earlier->processes->len; i++) {
        const ProcessCounters *before = earlier->processes->pdata[i];
        CounterSet *set = g_hash_table_lookup(sets, GINT_TO_POINTER(before->pid));
        if (set)
            set_subtract(set, &before->counters);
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

// A new reference, or NULL if there are none.
static json_t *doubts_to_json(const CounterSet *set)
{
    json_auto_t *object = json_object();
    for (Counter i = 0; i < COUNTER_COUNT; i++)
        if (set->doubt[i])
            json_object_set_new(object, counter_name(i),
                                json_string(counter_doubt_names[set->doubt[i]]));
    return json_object_size(object) > 0 ? json_incref(object) : NULL;
}

static json_t *absences_to_json(const Counters *counters)
{
    json_auto_t *object = json_object();
    for (Counter i = 0; i < COUNTER_COUNT; i++)
        if (counters->absence[i])
            json_object_set_new(object, counter_name(i),
                                json_string(absence_names[counters->absence[i]]));
    return json_object_size(object) > 0 ? json_incref(object) : NULL;
}

json_t *counters_to_json(const Counters *counters)
{
    json_t *processes = json_array();
    for (guint i = 0; i < counters->processes->len; i++) {
        const ProcessCounters *process = counters->processes->pdata[i];
        g_autofree char *comm = g_utf8_make_valid(process->comm ? process->comm : "", -1);
        json_array_append_new(processes,
                              json_pack("{si ss so* so}", "pid", process->pid, "comm", comm,
                                        "in_doubt", doubts_to_json(&process->counters), "counters",
                                        set_to_json(&process->counters)));
    }
    return json_pack("{si so* so* so so}", "version", 1, "if_absent", absences_to_json(counters),
                     "in_doubt", doubts_to_json(&counters->global), "global",
                     set_to_json(&counters->global), "processes", processes);
}
