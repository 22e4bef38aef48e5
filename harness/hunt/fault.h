// What went wrong in a generated program: a check, and the path that it is about.
#pragma once

#include "harness/hunt/plan.h"
#include "harness/model/result.h"

enum {
    ANY_PATH = -1
};

typedef struct {
    char check[48];
    int label; // of the path, or ANY_PATH
    Level level;
    CheckResult count; // only the numbers that the check had when it was seen
} Fault;

// The faults that a short run of a plan hints at, as an array of Fault. Free it.
GArray *faults_of_paths(const Plan *plan, const CaseResult *result, bool strict);
GArray *faults_of_whole(const CaseResult *result);

Fault fault_of_check(const CheckResult *check, int label);

// `result` may be NULL in these three.
const CheckResult *fault_find(const Fault *fault, const CaseResult *result);
bool fault_is_hinted(const Fault *fault, const CaseResult *result);
bool fault_is_proved(const Fault *fault, const CaseResult *result);

// The check's name without its path: "stack", "profile/call-chain".
const char *fault_kind(const Fault *fault);

// The check of the path's stack, if it has a verdict.
bool path_is_judged(const Path *path, const CaseResult *result);
