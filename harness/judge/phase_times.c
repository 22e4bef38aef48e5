#include "harness/judge/phase_times.h"

#include <math.h>

// For a truth without a lifetime: a start-up lasts no longer than this, or than the work.
static const double assumed_start_up_ns = 1e9;

static double ns_between(Moment from, Moment to)
{
    return fmax((double)(to.monotonic_ns - from.monotonic_ns), 0);
}

static double span_ns(const Truth *truth)
{
    return ns_between(truth->times.work_began, truth->times.work_ended);
}

double phase_times_wall_ns(const Truth *truth, const TruthPhase *phase)
{
    double cpu_ns = (double)phase->cpu_ns, span = span_ns(truth);
    if (phase->wall_ns > 0 || cpu_ns == 0)
        return fmax((double)phase->wall_ns, cpu_ns);
    if (span == 0)
        return INFINITY;
    guint threads = MAX(truth->tids->len, truth->threads ? truth->threads->len : 0);
    return fmax(span * MAX(threads, 1), cpu_ns);
}

double phase_times_stretch(const Truth *truth)
{
    double cpu_ns = 0, wall_ns = 0;
    for (guint i = 0; i < truth->phases->len; i++) {
        const TruthPhase *phase = &g_array_index(truth->phases, TruthPhase, i);
        cpu_ns += (double)phase->cpu_ns;
        wall_ns += (double)phase->wall_ns;
    }
    return cpu_ns > 0 ? fmax(fmax(wall_ns, span_ns(truth)) / cpu_ns, 1) : 1;
}

double phase_times_outside_ns(const Truth *truth)
{
    double span = span_ns(truth), stretch = phase_times_stretch(truth);
    double warm_up_ns = (double)truth->warmup_ns, cpu_ns = 0, wall_ns = 0;
    for (guint i = 0; i < truth->phases->len; i++) {
        const TruthPhase *phase = &g_array_index(truth->phases, TruthPhase, i);
        cpu_ns += (double)phase->cpu_ns;
        wall_ns += phase_times_wall_ns(truth, phase);
    }
    double in_phases_ns = span > 0 ? fmin(wall_ns, span) : wall_ns;
    if (truth->lifetime.wall_ns == 0)
        return fmax(assumed_start_up_ns, span) +
               fmax(ns_between(truth->times.attached, truth->times.finished) - in_phases_ns, 0);
    // A library that leaves out living children may give less than the phases. Nothing then says
    // which of those were the parent's.
    double own_ns = (double)truth->lifetime.cpu_ns;
    return fmax((double)truth->lifetime.wall_ns - in_phases_ns - warm_up_ns, 0) +
           fmax(own_ns - (own_ns < cpu_ns ? 0 : cpu_ns) - warm_up_ns, 0) * stretch;
}
