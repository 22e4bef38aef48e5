// Results for people and for programs.
#pragma once

#include "harness/model/result.h"
#include "lib/error.h"

#include <stdio.h>

// Writes results.json, results.tap, junit.xml and report.html, each whole or not at all.
bool report_write_run(const RunResult *run, const char *folder, GError **error);

// The terminal. Colour is for a terminal only, and not under NO_COLOR.

// A line with the verdict. Failures and warnings that the baseline does not know, known failures
// that passed, and cases with no verdict explain themselves below it. With `every_check`, the
// other checks get a line each too.
void report_print_case(FILE *out, const CaseResult *result, bool every_check);

// The run's problems, the ids of the cases that need a look, and the totals.
void report_print_summary(FILE *out, const RunResult *run);

// Starts as zeroes. It starts anew by itself when it is told of another run.
typedef struct {
    int64_t started_us, logged_us;
    unsigned done, total;
} ProgressMeter;

// On a terminal, a line that says how far the run is and what is running, which each of these
// calls, and report_print_case, replaces. Elsewhere, a line now and then.
void report_print_progress(FILE *out, ProgressMeter *meter, unsigned done, unsigned total,
                           const char *running);
void report_clear_progress(FILE *out);
