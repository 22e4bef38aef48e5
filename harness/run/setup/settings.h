// What holds for every case of a run.
#pragma once

#include "harness/suite/adapter.h"
#include "harness/suite/suite.h"

#include <stdint.h>

typedef struct {
    const Adapter *adapter;
    Sampling sampling;    // of the run; task_sampling() has that of a case
    bool has_sought_rate; // that is the fastest which the control delivered
    bool is_probed;       // the caller knows that the profiler can run here
    unsigned mode;        // Mode; 0 to take the first that the adapter and the case share
    bool repeats_faults;  // what fails in the control is judged again in every case
    unsigned jobs, repeat;
    unsigned most_rounds;       // for a case; 0 for as many as the judge wants
    uint64_t seed;              // of the first repetition
    const GArray *only_tasks;   // of Task: these, and not each repetition of each case; may be NULL
    bool fails_fast, strict;    // stop at the first case that fails the run; `should` checks count
    const char *only_check;     // may be NULL
    double timeout_factor;      // stretches every time limit; 0 turns them off
    const char *out;            // NULL to keep no files
    const char *repeat_options; // the options, quoted for a shell, that repeat a case as it ran
    void (*narrate)(const char *step); // is told each step as it succeeds; may be NULL
} RunSettings;

// What the control showed of the profiler in one mode and runtime, so that no other case reports it
// again.
typedef struct {
    RateRange rate; // 0 if it is exact
    GStrv faults;   // the automatic checks that failed; may be NULL
    GStrv gifts;    // the aspects in which it gave what is optional; may be NULL
    bool gives_lines;
} Calibration;

// One repetition of one case.
typedef struct {
    const Case *entry;
    Mode mode;           // 0 if there is none that the adapter and the case share
    unsigned repetition; // from 1; 0 for the control of a second mode
    bool is_control;
    bool is_selected;               // the run was asked for the case of this control
    bool is_only_for_its_build;     // a build's control that runs for the cases in that build
    const Calibration *calibration; // NULL for the control's own case
} Task;

// The folders that a run has made for itself.
typedef struct {
    const char *out;    // stands for --out, also when there is none
    const char *temp;   // private, and removed at the end
    const char *cgroup; // NULL unless the adapter asks for one
} RunFolders;

// The mode in which a case would run, or 0 if there is none or its runtime is not claimed.
Mode settings_choose_mode(const RunSettings *settings, const Case *entry);

// What the profiler is asked for in this task, and what its control has shown so far.
Sampling task_sampling(const Task *task, const RunSettings *settings);

void settings_narrate(const RunSettings *settings, const char *format, ...) G_GNUC_PRINTF(2, 3);

static inline const Runtime *task_runtime(const Task *task)
{
    return task->entry->expectation->runtime;
}

static inline uint64_t task_seed(const Task *task, const RunSettings *settings)
{
    return settings->seed + MAX(task->repetition, 1) - 1;
}
