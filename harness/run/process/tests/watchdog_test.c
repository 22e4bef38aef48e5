#include "harness/run/process/watchdog.h"

#include <setjmp.h>

#include <cmocka.h>

enum {
    MOST_LOOKS = 400
};

// What a session does between any two looks, which are half a second apart.
typedef struct {
    const char *name;
    SessionUsage step;
    double late_seconds, factor;
    WatchVerdict verdict;
    unsigned looks; // until that verdict
} Row;

static const Row rows[] = {
    {"blocked", {.cpu_seconds = 0}, 0, 1, WATCH_BLOCKED, 6},
    {"blocked, with stretched limits", {.cpu_seconds = 0}, 0, 3, WATCH_BLOCKED, 18},
    {"polling in a loop", {.cpu_seconds = 0.01}, 0, 1, WATCH_BLOCKED, 6},
    {"stopped", {.stopped = true}, 0, 1, WATCH_STOPPED, 6},
    {"spinning", {.cpu_seconds = 0.5, .runnable = true}, 0, 1, WATCH_SPINNING, 11},
    {"stuck in the kernel", {.runnable = true}, 0, 1, WATCH_STALLED, 200},
    {"starved", {.queued_seconds = 0.5, .runnable = true}, 0, 1, WATCH_FINE, MOST_LOOKS},
    {"starved, but asleep at each look", {.queued_seconds = 0.4}, 0, 1, WATCH_FINE, MOST_LOOKS},
    {"charged for a pause", {.cpu_seconds = 60, .runnable = true}, 60, 1, WATCH_FINE, MOST_LOOKS},
    {"stopped with the whole run", {.stopped = true}, 60, 1, WATCH_FINE, MOST_LOOKS},
    {"with no limits", {.cpu_seconds = 0.5}, 0, 0, WATCH_FINE, MOST_LOOKS},
};

static void check_row(void **state)
{
    const Row *row = *state;
    Watchdog watchdog;
    watchdog_start(&watchdog, (Patience){.idle_seconds = 3, .busy_seconds = 5}, row->factor);
    SessionUsage usage = row->step;
    WatchVerdict verdict = WATCH_FINE;
    unsigned looks = 0;
    for (; verdict == WATCH_FINE && looks < MOST_LOOKS; looks++) {
        verdict = watchdog_count(&watchdog, usage, row->late_seconds);
        usage.cpu_seconds += row->step.cpu_seconds;
        usage.queued_seconds += row->step.queued_seconds;
    }
    assert_int_equal(verdict, row->verdict);
    assert_int_equal(looks, row->looks);
}

int main(void)
{
    struct CMUnitTest tests[G_N_ELEMENTS(rows)];
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        tests[i] = (struct CMUnitTest){rows[i].name, check_row, .initial_state = (void *)&rows[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
