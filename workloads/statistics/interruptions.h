// Finds the clock that samples this thread, from the gaps that its interrupts leave between
// readings of the time. The rate that a profiler was asked for says only roughly where to look.
#pragma once

#include <flametest/workload.h>

#include <stdlib.h>
#include <time.h>

enum {
    SHORTEST_INTERRUPTION_NS = 1000,
    SHORTEST_PAUSE_NS = 200000, // another thread's turn, in which this thread's clocks stand still
    TIMER_JITTER_NS = 1400,
    REMEMBERED = 16, // interruptions
    LISTENED_PERIODS = 64,
    MOST_VOTES_BY_CHANCE = 4,
    MAX_INTERVALS = 4096,
};

// When this thread was last interrupted, the latest first; 0 where it has not been.
typedef struct {
    uint64_t at_ns[REMEMBERED];
} Interruptions;

static inline uint64_t now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * UINT64_C(1000000000) + now.tv_nsec;
}

// False if none comes by the deadline.
static bool await_interruption(Interruptions *seen, uint64_t deadline_ns)
{
    for (uint64_t before = now_ns(), after; before < deadline_ns; before = after) {
        after = now_ns();
        if (after - before > SHORTEST_PAUSE_NS) {
            *seen = (Interruptions){0};
        } else if (after - before > SHORTEST_INTERRUPTION_NS) {
            memmove(seen->at_ns + 1, seen->at_ns, sizeof seen->at_ns - sizeof *seen->at_ns);
            seen->at_ns[0] = before;
            return true;
        }
    }
    return false;
}

static inline bool is_about(uint64_t interval_ns, uint64_t period_ns)
{
    return (uint64_t)llabs((int64_t)(interval_ns - period_ns)) <= TIMER_JITTER_NS;
}

static inline bool was_interrupted_ago(const Interruptions *seen, uint64_t interval_ns)
{
    for (size_t i = 1; i < REMEMBERED; i++)
        if (is_about(seen->at_ns[0] - seen->at_ns[i], interval_ns))
            return true;
    return false;
}

// The ticks of the kernel and of a hypervisor are periodic too.
static inline bool may_be_tick(uint64_t period_ns)
{
    return is_about(period_ns, 1000000000 / 100) || is_about(period_ns, 1000000000 / 250) ||
           is_about(period_ns, 1000000000 / 300) || is_about(period_ns, 1000000000 / 1000);
}

// The interval that most others agree with; or 0 if they are so few that it can be chance.
static uint64_t commonest_ns(const uint64_t *intervals, size_t count, bool among_ticks)
{
    size_t most_votes = MOST_VOTES_BY_CHANCE;
    uint64_t winner_ns = 0;
    for (size_t i = 0; i < count; i++) {
        size_t votes = 0;
        for (size_t j = 0; j < count; j++)
            votes +=
                is_about(intervals[j], intervals[i]) && may_be_tick(intervals[j]) == among_ticks;
        if (votes > most_votes) {
            most_votes = votes;
            winner_ns = intervals[i];
        }
    }
    return winner_ns;
}

// The interval, within a quarter of the nominal one, at which interruptions keep coming; or 0.
static uint64_t find_fixed_period_ns(uint64_t nominal_ns)
{
    static uint64_t intervals[MAX_INTERVALS];
    size_t count = 0;
    Interruptions seen = {0};
    for (uint64_t end_ns = ft_cpu_ns() + LISTENED_PERIODS * nominal_ns; ft_cpu_ns() < end_ns;) {
        ft_progress();
        uint64_t deadline_ns = now_ns() + LISTENED_PERIODS / 4 * nominal_ns;
        while (await_interruption(&seen, deadline_ns)) {
            for (size_t i = 1; i < REMEMBERED && count < MAX_INTERVALS; i++) {
                uint64_t interval_ns = seen.at_ns[0] - seen.at_ns[i];
                // Two clocks of one period also keep a fixed distance, but not twice in a row.
                if (interval_ns > nominal_ns * 3 / 4 && interval_ns < nominal_ns * 5 / 4 &&
                    was_interrupted_ago(&seen, 2 * interval_ns))
                    intervals[count++] = interval_ns;
            }
        }
    }
    uint64_t period_ns = commonest_ns(intervals, count, false);
    return period_ns ? period_ns : commonest_ns(intervals, count, true);
}

// Waits for an interruption that comes one period after another, and returns its time; or 0.
static uint64_t await_clock_ns(uint64_t period_ns)
{
    Interruptions seen = {0};
    for (int left = LISTENED_PERIODS; left > 0; left--)
        if (await_interruption(&seen, now_ns() + 2 * period_ns) &&
            was_interrupted_ago(&seen, period_ns))
            return seen.at_ns[0];
    return 0;
}
