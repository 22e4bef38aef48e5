#include "harness/run/meter.h"

#include "harness/run/footprint.h"
#include "workloads/lib/gauge_loop.h"

#include <math.h>

enum {
    LOOK_INTERVAL_MS = 40,
    CATCH_UP_POLL_US = 2000,
    LONGEST_CATCH_UP_US = 500 * 1000,
    LONGEST_WINDOW_NS = 10 * 1000 * 1000,
};

struct Meter {
    Supervisor *supervisor;
    const Targets *targets;
    const Profiler *profiler;
    unsigned hz;
    int timer;
    GHashTable *known;   // the pids that have been found to be the profiler's
    GHashTable *ours;    // those of the harness's own programs
    GArray *helpers;     // of pid_t: what the profiler started from inside a launched workload
    GArray *reaped;      // of Reaped
    GArray *checkpoints; // of Checkpoint
    unsigned checkpoints_target;
    int64_t catch_up_end_us; // 0 unless a workload waits at a checkpoint
    double cpu_before, launched_cpu;
    bool work_has_ended;
    Usage usage;
};

// It belongs to the process, since a profiler that outlives a recording is never absent again.
static GaugeReading background;

Meter *meter_new(Supervisor *supervisor, const Targets *targets, const Profiler *profiler,
                 unsigned hz)
{
    Meter *meter = g_new(Meter, 1);
    *meter = (Meter){
        .supervisor = supervisor,
        .targets = targets,
        .profiler = profiler,
        .hz = hz,
        .timer = -1,
        .known = g_hash_table_new(NULL, NULL),
        .ours = g_hash_table_new(NULL, NULL),
        .helpers = g_array_new(FALSE, FALSE, sizeof(pid_t)),
        .reaped = g_array_new(FALSE, FALSE, sizeof(Reaped)),
        .checkpoints = g_array_new(FALSE, FALSE, sizeof(Checkpoint)),
        .usage = {.cpu_seconds = NAN, .peak_memory_bytes = NAN, .descriptors = NAN},
    };
    return meter;
}

static void stop_looking(Meter *meter)
{
    supervisor_unwatch(meter->supervisor, &meter->timer);
    supervisor_list_reaped(meter->supervisor, NULL);
}

void meter_free(Meter *meter)
{
    if (!meter)
        return;
    stop_looking(meter);
    g_hash_table_unref(meter->known);
    g_hash_table_unref(meter->ours);
    g_array_unref(meter->helpers);
    g_array_unref(meter->reaped);
    g_array_unref(meter->checkpoints);
    g_free(meter);
}

void meter_leave_out(Meter *meter, pid_t pid)
{
    g_hash_table_add(meter->ours, GINT_TO_POINTER(pid));
}

// The workload if the profiler started it; else NULL.
static const Target *launched_target(const Meter *meter)
{
    const Target *first = targets_get(meter->targets, 0);
    return target_events(first).is_our_child ? NULL : first;
}

// The profiler's live processes. Free the array.
static GArray *list_processes(Meter *meter)
{
    GArray *own = g_array_new(FALSE, FALSE, sizeof(pid_t));
    g_autoptr(GArray) candidates = g_array_copy(meter->helpers);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    footprint_list_children(getpid(), candidates);
    for (guint i = 0; i < candidates->len; i++) {
        pid_t pid = g_array_index(candidates, pid_t, i);
        gpointer key = GINT_TO_POINTER(pid);
        if (!g_hash_table_add(seen, key) || g_hash_table_contains(meter->ours, key) ||
            (!g_hash_table_contains(meter->known, key) && targets_own_process(meter->targets, pid)))
            continue;
        g_hash_table_add(meter->known, key);
        g_array_append_val(own, pid);
        footprint_list_children(pid, candidates);
    }
    return own;
}

static double sum_cpu_seconds(const GArray *pids)
{
    double seconds = 0;
    for (guint i = 0; i < pids->len; i++)
        seconds += footprint_cpu_seconds(g_array_index(pids, pid_t, i));
    return seconds;
}

// Returns the sum over the processes.
static Footprint note_peaks(Meter *meter, const GArray *pids)
{
    Footprint sum = {0};
    for (guint i = 0; i < pids->len; i++) {
        Footprint one = footprint_read(g_array_index(pids, pid_t, i));
        sum.resident_bytes += one.resident_bytes;
        sum.peak_resident_bytes = fmax(sum.peak_resident_bytes, one.peak_resident_bytes);
        sum.anonymous_bytes += one.anonymous_bytes;
        sum.descriptors += one.descriptors;
    }
    Usage *usage = &meter->usage;
    if (sum.resident_bytes > 0)
        usage->peak_memory_bytes =
            fmax(usage->peak_memory_bytes, fmax(sum.resident_bytes, sum.peak_resident_bytes));
    if (sum.descriptors > 0)
        usage->descriptors = fmax(usage->descriptors, sum.descriptors);
    return sum;
}

static void look(void *data)
{
    g_autoptr(GArray) pids = list_processes(data);
    note_peaks(data, pids);
}

// In windows as long as the workload's, up to a limit.
static GaugeReading gauge_background(const Meter *meter)
{
    bool for_verdict = targets_cost_case(meter->targets) == COST_CASE_OVERHEAD;
    double period_ns = 1e9 / meter->hz;
    return gauge_typical(for_verdict ? LONGEST_WINDOW_NS : fmin(period_ns, LONGEST_WINDOW_NS),
                         period_ns);
}

void meter_begin(Meter *meter)
{
    supervisor_list_reaped(meter->supervisor, meter->reaped);
    if (!profiler_child(meter->profiler)) {
        background = gauge_background(meter);
        return;
    }
    g_autoptr(GArray) pids = list_processes(meter);
    meter->cpu_before = sum_cpu_seconds(pids);
}

void meter_begin_work(Meter *meter)
{
    const Target *launched = launched_target(meter);
    g_autoptr(GArray) children = g_array_new(FALSE, FALSE, sizeof(pid_t));
    if (launched)
        footprint_list_children(target_pid(launched), children);
    for (guint i = 0; i < children->len; i++)
        if (!targets_own_process(meter->targets, g_array_index(children, pid_t, i)))
            g_array_append_val(meter->helpers, g_array_index(children, pid_t, i));
    look(meter);
    meter->timer = supervisor_every(meter->supervisor, LOOK_INTERVAL_MS, look, meter);
}

static bool is_busy(const GArray *pids)
{
    for (guint i = 0; i < pids->len; i++)
        if (procfs_is_runnable(g_array_index(pids, pid_t, i)))
            return true;
    return false;
}

static void take_checkpoint(Meter *meter, const GArray *pids, unsigned index)
{
    const Target *target = targets_get(meter->targets, index);
    if (meter->checkpoints->len == 0)
        meter->checkpoints_target = index;
    if (meter->checkpoints_target != index)
        return;
    Footprint own = note_peaks(meter, pids), host = footprint_read(target_pid(target));
    Checkpoint checkpoint = {
        .done = (double)target_checkpoint(target),
        .profiler_cpu_seconds = sum_cpu_seconds(pids),
        .workload_cpu_seconds = footprint_cpu_seconds(target_pid(target)),
        .anonymous_bytes = own.anonymous_bytes + host.anonymous_bytes,
        .descriptors = own.descriptors + host.descriptors,
    };
    g_array_append_val(meter->checkpoints, checkpoint);
}

int64_t meter_serve_checkpoints(Meter *meter)
{
    for (unsigned i = 0; i < targets_count(meter->targets); i++) {
        Target *target = targets_get(meter->targets, i);
        if (target_checkpoint(target) == NO_CHECKPOINT)
            continue;
        int64_t now_us = g_get_monotonic_time();
        if (meter->catch_up_end_us == 0)
            meter->catch_up_end_us = now_us + LONGEST_CATCH_UP_US;
        g_autoptr(GArray) pids = list_processes(meter);
        // A backlog is no leak.
        if (targets_cost_case(meter->targets) == COST_CASE_CHURN &&
            now_us < meter->catch_up_end_us && is_busy(pids))
            return now_us + CATCH_UP_POLL_US;
        take_checkpoint(meter, pids, i);
        meter->catch_up_end_us = 0;
        target_release(target);
    }
    return NO_DEADLINE;
}

// A launcher's CPU time includes that of the workload that it reaps, so this is taken off again.
static double launched_cpu_seconds(const Meter *meter, pid_t workload)
{
    g_autoptr(GArray) family = g_array_new(FALSE, FALSE, sizeof(pid_t));
    g_array_append_val(family, workload);
    double seconds = 0;
    for (guint i = 0; i < family->len; i++) {
        pid_t pid = g_array_index(family, pid_t, i);
        if (g_hash_table_contains(meter->known, GINT_TO_POINTER(pid)))
            continue;
        seconds += footprint_cpu_seconds(pid);
        footprint_list_children(pid, family);
    }
    return seconds;
}

void meter_end_work(Meter *meter)
{
    look(meter);
    const Target *launched = launched_target(meter);
    meter->work_has_ended = !launched || target_stage(launched) == STAGE_AT_END_GATE;
    if (launched && meter->work_has_ended)
        meter->launched_cpu = launched_cpu_seconds(meter, target_pid(launched));
}

// The pids of the workloads, but for the main process of a launched one.
static GHashTable *list_workloads(const Meter *meter, double *cpu_seconds)
{
    GHashTable *pids = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < targets_count(meter->targets); i++) {
        const Target *target = targets_get(meter->targets, i);
        const Truth *truth = target_truth(target);
        for (guint j = 0; truth && j < truth->processes->len; j++)
            g_hash_table_add(pids,
                             GINT_TO_POINTER(g_array_index(truth->processes, TruthProcess, j).pid));
        for (guint j = 0; truth && j < truth->phases->len; j++)
            *cpu_seconds += (double)g_array_index(truth->phases, TruthPhase, j).cpu_ns / 1e9;
        *cpu_seconds += truth ? (double)truth->warmup_ns / 1e9 : 0;
        if (target == launched_target(meter))
            g_hash_table_remove(pids, GINT_TO_POINTER(target_pid(target)));
        else
            g_hash_table_add(pids, GINT_TO_POINTER(target_pid(target)));
    }
    return pids;
}

// The kernel's own peak catches what came and went between two looks, but a child inherits ours.
static void note_last_peak(Meter *meter, const Reaped *reaped)
{
    struct rusage ours;
    getrusage(RUSAGE_SELF, &ours);
    if (reaped->peak_resident_bytes > 1024.0 * (double)ours.ru_maxrss)
        meter->usage.peak_memory_bytes =
            fmax(meter->usage.peak_memory_bytes, reaped->peak_resident_bytes);
}

void meter_finish(Meter *meter)
{
    stop_looking(meter);
    if (!meter->work_has_ended)
        return;
    Usage *usage = &meter->usage;
    g_autoptr(GHashTable) workloads = list_workloads(meter, &usage->workloads_cpu_seconds);
    g_autoptr(GArray) live = list_processes(meter);
    double seconds = sum_cpu_seconds(live) - meter->cpu_before - meter->launched_cpu;
    const Target *launched = launched_target(meter);
    pid_t first_pid = child_pid(profiler_child(meter->profiler));
    for (guint i = 0; i < meter->reaped->len; i++) {
        const Reaped *reaped = &g_array_index(meter->reaped, Reaped, i);
        gpointer key = GINT_TO_POINTER(reaped->pid);
        if (g_hash_table_contains(workloads, key) || g_hash_table_contains(meter->ours, key))
            continue;
        seconds += reaped->cpu_seconds;
        // A launcher inherits the peak of its workload.
        if (!launched || (reaped->pid != first_pid && reaped->pid != target_pid(launched)))
            note_last_peak(meter, reaped);
    }
    usage->cpu_seconds = fmax(seconds, 0);
    usage->background_share = background.share;
    usage->interrupt_seconds = background.gap_ns / 1e9;
    usage->scope = launched && first_pid == target_pid(launched) ? COST_SCOPE_LIBRARY
                   : targets_count(meter->targets) > 1           ? COST_SCOPE_SHARED
                                                                 : COST_SCOPE_OWN;
}

Usage meter_usage(const Meter *meter, unsigned index)
{
    Usage usage = meter->usage;
    usage.checkpoints = index == meter->checkpoints_target ? meter->checkpoints : NULL;
    return usage;
}
