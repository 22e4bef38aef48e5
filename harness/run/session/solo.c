#include "harness/run/session/solo.h"

#include "harness/run/process/footprint.h"
#include "harness/run/process/job.h"

// More often than the meter looks, so that this run misses no peak that the other one saw.
enum {
    LOOK_INTERVAL_US = 5000
};

static bool run_to_end(Supervisor *supervisor, Target *solo, Holdings *holdings)
{
    for (;;) {
        holdings_look(holdings, solo);
        if (target_stage(solo) == STAGE_AT_END_GATE)
            holdings->cpu_seconds = footprint_family_cpu_seconds(target_pid(solo), NULL);
        target_release(solo);
        int64_t wake_us = target_update(solo);
        if (target_stage(solo) == STAGE_GONE)
            return true;
        if (!supervisor_wait(supervisor, MIN(wake_us, g_get_monotonic_time() + LOOK_INTERVAL_US)))
            return false;
    }
}

Target *solo_run(Supervisor *supervisor, const Target *first, const char *temp, Holdings *holdings)
{
    job_reclaim(supervisor);
    *holdings = NO_HOLDINGS;
    g_autoptr(GError) error = NULL;
    Target *solo = target_new_solo(first, temp, &error);
    if (!solo)
        return NULL;
    g_autoptr(GArray) reaped = g_array_new(FALSE, FALSE, sizeof(Reaped));
    supervisor_list_reaped(supervisor, reaped);
    bool has_ended = target_start(solo, NULL, &error) && run_to_end(supervisor, solo, holdings);
    target_abandon(solo);
    supervisor_end_all(supervisor);
    supervisor_list_reaped(supervisor, NULL);

    for (guint i = 0; i < reaped->len; i++)
        holdings->peak_memory_bytes = fmax(holdings->peak_memory_bytes,
                                           holdings_last_peak(&g_array_index(reaped, Reaped, i)));
    holdings_take_off_work(holdings, solo);
    // It never came to its last gate.
    if (isnan(holdings->cpu_seconds))
        *holdings = NO_HOLDINGS;
    if (!has_ended)
        g_clear_pointer(&solo, target_free);
    return solo;
}

SoloEvents solo_events(const Target *solo)
{
    return solo ? (SoloEvents){true, target_events(solo), target_truth(solo)} : (SoloEvents){0};
}
