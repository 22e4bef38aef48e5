#include "harness/run/waves.h"

// Results come at the end of each wave, and so does a wait for the agent's report.
enum {
    WORKLOADS_A_JOB = 10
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

static bool runs_alone(const Attempt *attempt)
{
    return task_runs_alone(attempt->task, attempt->settings);
}

static bool runs_in_company(const Attempt *attempt)
{
    return !runs_alone(attempt);
}

static bool opens_the_run(const Attempt *attempt)
{
    return belongs_in_first_wave(attempt) && runs_in_company(attempt);
}

GPtrArray *waves_next(const GPtrArray *attempts, const RunSettings *settings, bool is_first)
{
    bool streams = settings->adapter->streams;
    const struct {
        bool (*is_wanted)(const Attempt *);
        guint most;
    } choices[] = {
        {opens_the_run, streams && is_first ? G_MAXUINT : 0},
        {is_control, G_MAXUINT},
        {runs_in_company, streams ? WORKLOADS_A_JOB * settings->jobs : G_MAXUINT},
        {runs_alone, 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
        g_autoptr(GPtrArray) wave =
            undecided_among(attempts, choices[i].is_wanted, choices[i].most);
        if (wave->len > 0)
            return g_steal_pointer(&wave);
    }
    return g_ptr_array_new();
}
