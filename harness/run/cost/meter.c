#include "harness/run/cost/meter.h"

#include "harness/run/cost/demand.h"
#include "harness/run/cost/holdings.h"
#include "harness/run/process/footprint.h"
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
    double period_ns;
    int timer;
    GHashTable *known;   // the pids that have been found to be the profiler's
    GHashTable *ours;    // those of the harness's own programs
    GArray *helpers;     // of pid_t: what the profiler started from inside a launched workload
    GArray *reaped;      // of Reaped
    GArray *checkpoints; // of Checkpoint
    GArray *hosted;      // of Holdings, for each workload that the profiler can be inside of
    Demand *demand;
    unsigned checkpoints_target;
    int64_t checkpoint_us;
    int64_t catch_up_end_us; // 0 unless a workload waits at a checkpoint
    double cpu_before, launched_cpu;
    bool work_has_ended;
    Usage usage;
};

// It belongs to the process, since a profiler that outlives a recording is never absent again.
static GaugeReading background;

Meter *meter_new(Supervisor *supervisor, const Targets *targets, const Profiler *profiler,
                 double period_ns)
{
    Meter *meter = g_new(Meter, 1);
    *meter = (Meter){
        .supervisor = supervisor,
        .targets = targets,
        .profiler = profiler,
        .period_ns = period_ns,
        .timer = -1,
        .known = g_hash_table_new(NULL, NULL),
        .ours = g_hash_table_new(NULL, NULL),
        .helpers = g_array_new(FALSE, FALSE, sizeof(pid_t)),
        .reaped = g_array_new(FALSE, FALSE, sizeof(Reaped)),
        .checkpoints = g_array_new(FALSE, FALSE, sizeof(Checkpoint)),
        .hosted = g_array_new(FALSE, FALSE, sizeof(Holdings)),
        .demand = demand_new(),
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
    g_array_unref(meter->hosted);
    demand_free(meter->demand);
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

void meter_leave_out_past(Meter *meter)
{
    g_autoptr(GArray) pids = list_processes(meter);
    meter->cpu_before = sum_cpu_seconds(pids);
    g_array_set_size(meter->reaped, 0);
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
    Meter *meter = data;
    g_autoptr(GArray) pids = list_processes(meter);
    note_peaks(meter, pids);
    for (guint i = 0; i < meter->hosted->len; i++)
        holdings_look(&g_array_index(meter->hosted, Holdings, i), targets_get(meter->targets, i));
}

// In windows as long as the workload's, up to a limit.
static GaugeReading gauge_background(const Meter *meter)
{
    bool for_verdict = targets_cost_case(meter->targets) == COST_CASE_OVERHEAD;
    double period_ns = meter->period_ns;
    return gauge_typical(for_verdict ? LONGEST_WINDOW_NS : fmin(period_ns, LONGEST_WINDOW_NS),
                         period_ns);
}

void meter_begin(Meter *meter, bool may_be_inside)
{
    for (unsigned i = 0; may_be_inside && i < targets_count(meter->targets); i++)
        g_array_append_vals(meter->hosted, &NO_HOLDINGS, 1);
    supervisor_list_reaped(meter->supervisor, meter->reaped);
    if (profiler_child(meter->profiler))
        meter_leave_out_past(meter);
    else
        background = gauge_background(meter);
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

static void note_threads(Meter *meter, const GArray *pids, pid_t workload, Checkpoint *checkpoint)
{
    int64_t now_us = g_get_monotonic_time();
    double seconds = (double)(now_us - meter->checkpoint_us) / G_USEC_PER_SEC;
    meter->checkpoint_us = now_us;
    g_autoptr(GArray) threads = g_array_new(FALSE, FALSE, sizeof(ThreadTimes));
    for (guint i = 0; i < pids->len; i++)
        footprint_list_threads(g_array_index(pids, pid_t, i), threads);
    checkpoint->profiler_demand = demand_since_last(meter->demand, threads, seconds);

    footprint_list_threads(workload, g_array_set_size(threads, 0));
    if (threads->len == 0)
        return;
    checkpoint->side_threads_cpu_seconds =
        checkpoint->workload_cpu_seconds - g_array_index(threads, ThreadTimes, 0).cpu_seconds;
    checkpoint->side_threads_demand =
        demand_since_last(meter->demand, g_array_remove_index(threads, 0), seconds);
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
    if (target_cost_case(target) == COST_CASE_OVERHEAD)
        note_threads(meter, pids, target_pid(target), &checkpoint);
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

void meter_end_work(Meter *meter)
{
    look(meter);
    const Target *launched = launched_target(meter);
    meter->work_has_ended = !launched || target_stage(launched) == STAGE_AT_END_GATE;
    for (guint i = 0; i < meter->hosted->len; i++) {
        const Target *target = targets_get(meter->targets, i);
        if (target_stage(target) != STAGE_AT_END_GATE || target_pid(target) == 0)
            continue;
        double seconds = footprint_family_cpu_seconds(target_pid(target), meter->known);
        g_array_index(meter->hosted, Holdings, i).cpu_seconds = seconds;
        // A launcher's CPU time includes that of the workload that it reaps.
        if (target == launched)
            meter->launched_cpu = seconds;
    }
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
        *cpu_seconds += holdings_reported_seconds(target);
        if (target == launched_target(meter))
            g_hash_table_remove(pids, GINT_TO_POINTER(target_pid(target)));
        else
            g_hash_table_add(pids, GINT_TO_POINTER(target_pid(target)));
    }
    return pids;
}

// The kernel's own peak catches what came and went between two looks. A launcher inherits that of
// its workload, so what the looks saw of the launcher is taken off.
static void note_last_peak_of_host(Meter *meter, const Reaped *reaped)
{
    for (guint i = 0; i < meter->hosted->len; i++) {
        const Target *target = targets_get(meter->targets, i);
        double *peak = &g_array_index(meter->hosted, Holdings, i).peak_memory_bytes;
        if (reaped->pid == target_pid(target))
            *peak = fmax(*peak, holdings_last_peak(reaped));
        else if (target == launched_target(meter) &&
                 reaped->pid == child_pid(profiler_child(meter->profiler)))
            *peak =
                fmax(*peak, holdings_last_peak(reaped) - fmax(meter->usage.peak_memory_bytes, 0));
    }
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
        note_last_peak_of_host(meter, reaped);
        if (g_hash_table_contains(workloads, key) || g_hash_table_contains(meter->ours, key))
            continue;
        seconds += reaped->cpu_seconds;
        if (!launched || (reaped->pid != first_pid && reaped->pid != target_pid(launched)))
            usage->peak_memory_bytes = fmax(usage->peak_memory_bytes, holdings_last_peak(reaped));
    }
    for (guint i = 0; i < meter->hosted->len; i++)
        holdings_take_off_work(&g_array_index(meter->hosted, Holdings, i),
                               targets_get(meter->targets, i));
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
    if (index < meter->hosted->len)
        usage.hosted = g_array_index(meter->hosted, Holdings, index);
    return usage;
}
