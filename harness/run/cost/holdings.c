#include "harness/run/cost/holdings.h"

#include "harness/run/process/footprint.h"

#include <sys/resource.h>

void holdings_look(Holdings *holdings, const Target *target)
{
    if (target_stage(target) == STAGE_STARTING || target_stage(target) == STAGE_GONE)
        return;
    Footprint now = footprint_read(target_pid(target));
    if (now.peak_resident_bytes > 0)
        holdings->peak_memory_bytes = fmax(holdings->peak_memory_bytes, now.peak_resident_bytes);
    if (now.descriptors > 0)
        holdings->descriptors = fmax(holdings->descriptors, now.descriptors);
}

double holdings_reported_seconds(const Target *target)
{
    const Truth *truth = target_truth(target);
    double ns = truth ? (double)truth->warmup_ns : 0;
    for (guint i = 0; truth && i < truth->phases->len; i++)
        ns += (double)g_array_index(truth->phases, TruthPhase, i).cpu_ns;
    return ns / 1e9;
}

void holdings_take_off_work(Holdings *holdings, const Target *target)
{
    if (!isnan(holdings->cpu_seconds))
        holdings->cpu_seconds = fmax(holdings->cpu_seconds - holdings_reported_seconds(target), 0);
}

// A child inherits our own peak.
double holdings_last_peak(const Reaped *reaped)
{
    struct rusage ours;
    getrusage(RUSAGE_SELF, &ours);
    return reaped->peak_resident_bytes > 1024.0 * (double)ours.ru_maxrss
               ? reaped->peak_resident_bytes
               : NAN;
}
