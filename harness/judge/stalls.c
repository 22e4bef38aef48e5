#include "harness/judge/stalls.h"

#include <math.h>

// A cgroup at its limit stops the profiler and the workload alike, but on each processor apart, so
// one can run for a slice of this length while the other is stopped.
static const double bandwidth_slice_seconds = 0.005;

// A stall that is worth less than this share of a count cannot carry it across a band.
static const double least_share_that_matters = 0.05;

// A workload uses up to this much more CPU time than its phases count, and it is sampled too.
static const double unpaced_share = 0.05;

static double throttled_seconds(const Stall *stall)
{
    return fmin(stall->throttled_seconds, stall->throttlings * bandwidth_slice_seconds);
}

// The kernel holds an event that reaches its limit until the next tick and then starts its period
// anew, so only half the limit is sure to be delivered.
static double share_over_rate_limit(const Round *round)
{
    double limit = round->evidence->events.perf_rate_limit;
    return limit > 0 ? fmax(1 - limit / 2 / sampling_hz(round_sampling(round)), 0) : 0;
}

// Stolen and paused time is charged to the workload's clock on some hosts and not on others, and a
// timer runs on through it, so it can lose samples or add them.
static double samples_in_lost_time(const Round *round)
{
    const Stall *stall = &round->evidence->events.stall;
    double threads = stall->watched_seconds > 0 ? round->cpu_ns / 1e9 / stall->watched_seconds : 1;
    // On a busy machine most steal time hits others. It comes in bursts, so allow twice our share.
    double stolen = stall->stolen_seconds * fmin(2 * threads, 1);
    double seconds = fmax(stolen, stall->paused_seconds) + throttled_seconds(stall);
    return sampling_due(round_sampling(round), seconds * 1e9 * fmax(threads, 1));
}

double stall_samples(const Round *round)
{
    return samples_in_lost_time(round) + share_over_rate_limit(round) * round->due;
}

double stall_average_share(const Round *round)
{
    const Stall *stall = &round->evidence->events.stall;
    double seconds = fmax(stall->stolen_seconds, stall->paused_seconds) + throttled_seconds(stall);
    double of_time = stall->watched_seconds > 0 ? seconds / stall->watched_seconds : 0;
    return fmin(of_time + share_over_rate_limit(round), 1);
}

static bool counts_losses(const Check *check)
{
    return check_is_on_counter(check) && check->counter == COUNTER_SAMPLES_LOST;
}

// Samples that were taken and show the wrong stack are missing from a phase, but not from the
// round.
static bool explains_phase(const Round *round, const Tally *tally, double reach)
{
    Bands bands = bands_of_phase(tally);
    double missing = round->due - round->samples;
    double too_few = bands.right_low * tally->base - tally->observed;
    double too_many = tally->observed - bands.right_high * tally->base;
    if (too_few > 0)
        return too_few <= fmin(reach, missing + unpaced_share * round->due);
    return too_many > 0 && too_many <= samples_in_lost_time(round);
}

static bool explains_share(const Round *round, const Check *check, const Tally *tally, double reach)
{
    if (tally->base == 0)
        return round->samples == 0 && reach >= round->due;
    if ((check->share == 0 || check->share == 1) && !counts_losses(check))
        return false;
    Bands bands = bands_of_share(tally, check->share);
    double off = fmax(bands.right_low * tally->base - tally->observed,
                      tally->observed - bands.right_high * tally->base);
    return off > 0 && off <= reach;
}

bool stall_explains(const Round *round, const Check *check, const Tally *tally)
{
    double reach = stall_samples(round);
    if (reach == 0 || check->form == FORM_FACT)
        return false;
    if (check->form == FORM_COUNTER_RANGE)
        return counts_losses(check) && tally->observed > check->at_most &&
               tally->observed - check->at_most <= reach;
    if (reach < least_share_that_matters * tally->base)
        return false;
    return check->phase.name ? explains_phase(round, tally, reach)
                             : explains_share(round, check, tally, reach);
}

char *stall_describe(const Round *round)
{
    const Events *events = &round->evidence->events;
    const Stall *stall = &events->stall;
    if (share_over_rate_limit(round) > 0)
        return g_strdup_printf("the kernel throttles perf events at %.0f Hz; raise "
                               "kernel.perf_event_max_sample_rate, or lower the rate",
                               events->perf_rate_limit);
    if (throttled_seconds(stall) > fmax(stall->stolen_seconds, stall->paused_seconds))
        return g_strdup_printf("the cgroup's CPU limit stopped the run %.0f times",
                               stall->throttlings);
    if (stall->paused_seconds > stall->stolen_seconds)
        return g_strdup_printf("the machine was paused, or the run stopped, for %.2f s",
                               stall->paused_seconds);
    return g_strdup_printf("the host took %.2f s of %.2f s from a processor (steal time)",
                           stall->stolen_seconds, stall->watched_seconds);
}
