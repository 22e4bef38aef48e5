// What went wrong in a generated program: a check, and the path that it is about.
#pragma once

#include "harness/hunt/plan.h"
#include "harness/model/result.h"

enum {
    ANY_PATH = -1
};

typedef struct {
    char check[48];
    char topic[48]; // the same in every path and program: "stack", "profile/call-chain"
    int label;      // of the path, or ANY_PATH
    Level level;
    CheckResult count; // only the numbers that the check had when it was seen
} Fault;

// The faults that a short run of a plan hints at, as an array of Fault. Free it.
GArray *faults_of_paths(const Plan *plan, const CaseResult *result, bool strict);
GArray *faults_of_whole(const CaseResult *result);

// Takes the count from another run of its check.
void fault_recount(Fault *fault, const CheckResult *check);

// `result` may be NULL in these three.
const CheckResult *fault_find(const Fault *fault, const CaseResult *result);
bool fault_is_hinted(const Fault *fault, const CaseResult *result);
bool fault_is_proved(const Fault *fault, const CaseResult *result);

// The check of the path's stack, if it has a verdict.
bool path_is_judged(const Path *path, const CaseResult *result);
