#include "harness/run/solo.h"

Target *solo_run(Supervisor *supervisor, const Target *first, const char *temp)
{
    g_autoptr(GError) error = NULL;
    Target *solo = target_new_solo(first, temp, &error);
    bool goes_on = solo && target_start(solo, NULL, &error);
    while (goes_on) {
        target_release(solo);
        int64_t wake_us = target_update(solo);
        if (target_stage(solo) == STAGE_GONE)
            break;
        goes_on = supervisor_wait(supervisor, wake_us);
    }
    if (solo)
        target_abandon(solo);
    supervisor_end_all(supervisor);
    if (!goes_on)
        g_clear_pointer(&solo, target_free);
    return solo;
}

SoloEvents solo_events(const Target *solo)
{
    return solo ? (SoloEvents){true, target_events(solo), target_truth(solo)} : (SoloEvents){0};
}
