// One entry of an expectation's `checks`.
#pragma once

#include "harness/model/pattern.h"
#include "harness/model/result.h"
#include "lib/counters.h"

typedef enum {
    FORM_PHASE,         // phase, stack
    FORM_SHARE,         // of, stack, share; the share is 1 unless it is given
    FORM_NEVER,         // never, of; the pattern is in `stack`, and the share is 0
    FORM_COUNTER_PHASE, // counter, phase
    FORM_COUNTER_SHARE, // counter, share
    FORM_COUNTER_RANGE, // counter, at_least, at_most
    FORM_FACT,          // fact, at_least, at_most
} CheckForm;

// A name that only a truth can confirm, with its line for the error if it does not.
typedef struct {
    char *name; // NULL if the key is absent
    size_t line;
} TruthName;

typedef struct {
    char *name;
    char *cause; // where it differs from the case's; may be NULL
    CheckForm form;
    Level level;
    unsigned needs; // Ability: those that it states, and those that follow from its keys
    TruthName phase, fact, process;
    char *thread_name;   // a glob; may be NULL
    Pattern *stack, *of; // may be NULL
    Counter counter;
    bool or_counted; // a sample that does not match is no stray if `counter` accounts for it
    bool is_brief;   // its phase is as short in every round
    double share;
    double at_least, at_most; // infinite where not given
} Check;

Check *check_new(void);
void check_free(Check *check);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Check, check_free)

CheckKind check_kind(const Check *check);
bool check_is_on_samples(const Check *check);
bool check_is_on_counter(const Check *check);
