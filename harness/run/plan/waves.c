#include "harness/run/plan/waves.h"

// Results come at the end of each wave, and so does a wait for the agent's report.
enum {
    WORKLOADS_A_JOB = 10,
    WORKLOADS_A_JOB_WITH_ONE_WARM_UP = 20, // they take half as long
};

// A case that cannot be launched is about a process that is older than its profiler.
static bool belongs_in_first_wave(const Attempt *attempt)
{
    return attempt->task->is_control || !(attempt->task->entry->expectation->modes & MODE_LAUNCH);
}

static GPtrArray *undecided_among(const GPtrArray *attempts, bool (*is_wanted)(const Attempt *),
                                  guint most)
{
    GPtrArray *wave = g_ptr_array_new();
    for (guint i = 0; i < attempts->len && wave->len < most; i++) {
        Attempt *attempt = attempts->pdata[i];
        if (judge_next_cpu_ms(attempt->judge) > 0 && is_wanted(attempt))
            g_ptr_array_add(wave, attempt);
    }
    return wave;
}

static bool is_control(const Attempt *attempt)
{
    return attempt->task->is_control;
}

static bool runs_in_company(const Attempt *attempt)
{
    return !attempt_runs_alone(attempt);
}

static bool waits_for_no_counter(const Attempt *attempt)
{
    return runs_in_company(attempt) && !attempt_needs_counters(attempt);
}

static bool opens_the_run(const Attempt *attempt)
{
    return belongs_in_first_wave(attempt) && runs_in_company(attempt);
}

// Those that need counters come last. The wait after them is then also the wait before the first
// case that runs alone.
static GPtrArray *next_company(const GPtrArray *attempts, guint most)
{
    g_autoptr(GPtrArray) wave = undecided_among(attempts, waits_for_no_counter, G_MAXUINT);
    if (wave->len <= most)
        return undecided_among(attempts, runs_in_company, G_MAXUINT);
    g_ptr_array_set_size(wave, (gint)most);
    return g_steal_pointer(&wave);
}

GPtrArray *waves_next(const GPtrArray *attempts, const RunSettings *settings, bool is_first)
{
    bool streams = settings->adapter->streams;
    unsigned a_job =
        settings->adapter->learns_in_order ? WORKLOADS_A_JOB_WITH_ONE_WARM_UP : WORKLOADS_A_JOB;
    GPtrArray *choices[] = {
        undecided_among(attempts, opens_the_run, streams && is_first ? G_MAXUINT : 0),
        undecided_among(attempts, is_control, G_MAXUINT),
        next_company(attempts, streams ? a_job * settings->jobs : G_MAXUINT),
        undecided_among(attempts, attempt_runs_alone, 1),
    };
    GPtrArray *wave = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
        if (wave->len == 0)
            g_ptr_array_extend(wave, choices[i], NULL, NULL);
        g_ptr_array_unref(choices[i]);
    }
    return wave;
}
