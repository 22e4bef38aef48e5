// A baseline's content, for the three files that read, apply and update it.
#pragma once

#include "harness/suite/baseline.h"

// A known failure, a comment or a blank line. Only the first has a check.
typedef struct {
    char *text;
    size_t number; // in the file; 0 if it was added since
    char *case_id, *check, *reason;
    bool flaky;
} BaselineLine;

typedef enum {
    RECORD_NONE,
    RECORD_PASSED,
    RECORD_UNJUDGED,
} Record;

struct Baseline {
    char *path;
    Origins origins;
    GPtrArray *lines;    // of BaselineLine, in the file's order
    GHashTable *entries; // from "CASE CHECK" to a BaselineLine
    GHashTable *records; // from a case's id to a table from a check's name to a Record
    unsigned added, removed, made_flaky;
};

// NULL if the check is not listed as a known failure.
BaselineLine *baseline_entry(const Baseline *baseline, const char *case_id, const char *check);

// A fault of every profile is listed once, for the control or the whole run. Which other cases show
// it clearly enough to fail is a matter of chance. NULL if the check has no such entry.
const BaselineLine *baseline_general_entry(const Baseline *baseline, const CheckResult *check);

// Lists the check at the end, or rewrites its line.
void baseline_set_entry(Baseline *baseline, const char *case_id, const char *check, bool flaky,
                        const char *reason);
void baseline_remove_entry(Baseline *baseline, BaselineLine *line);

Record baseline_record(const Baseline *baseline, const char *case_id, const char *check);
void baseline_set_record(Baseline *baseline, const char *case_id, const char *check, Record record);
