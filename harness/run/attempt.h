// A task while it runs: its judge, its folder, and what its rounds had to say.
#pragma once

#include "harness/run/session/recording.h"

typedef struct {
    const Task *task;
    const RunSettings *settings;
    Judge *judge;
    Code *code;   // the workload's; NULL until it has run to its end
    char *folder; // relative to the run's
    unsigned rounds;
    int64_t started_us, running_us;
    char *notes, *log; // of the last round that had any
    bool misspelt;     // its expectation names what the workload lacks
    bool has_company;  // in the last round, although its counters need it alone
    bool delivered;
    char *runtime_version; // as its truth gives it; may be NULL
} Attempt;

Attempt *attempt_new(const Task *task, const RunSettings *settings);
void attempt_free(Attempt *attempt);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Attempt, attempt_free)

// Takes in a calibration that has changed. It must have had no round.
void attempt_renew_judge(Attempt *attempt);

// Counts a round that has run, before it is added.
void attempt_count_round(Attempt *attempt, int64_t running_us);

// Judges the workload that has this index in the recording.
void attempt_add_round(Attempt *attempt, const Recording *recording, unsigned index);

// The shell command that runs the task again. Free it.
char *attempt_repeat_command(const Attempt *attempt);

// The judge's verdict, with what the run knows besides. Free it.
CaseResult *attempt_result(const Attempt *attempt);

// The result of a task that could not be attempted. Free it.
CaseResult *attempt_unrun_result(const Task *task, const RunSettings *settings, Result result,
                                 const char *reason);
