// What any correct profiler shows for a case.
#pragma once

#include "harness/model/abilities.h"
#include "harness/model/check.h"
#include "harness/model/runtime.h"

typedef struct {
    char *path;
    char *title;
    char *cause;    // what usually causes a failure, and how profilers fix it; may be NULL
    GStrv sources;  // public reports; may be empty
    GStrv builds;   // further builds, or groups of them; may be empty
    GStrv shows_on; // those of them that a default run has; may be empty
    size_t builds_line, shows_on_line; // where each is listed, for an error; else 0
    unsigned modes;                    // Mode: those in which the case means something
    unsigned needs;    // Ability: what all of its checks need, the two survival checks too
    bool is_racy;      // a profiler with its bug may well pass it now and then
    bool is_parallel;  // several threads of one process are busy at once
    bool is_serial;    // it says that they are not
    bool default_rate; // it also runs at the rate that the profiler's users get
    GPtrArray *checks; // of Check, without the two survival checks
    CostCase cost;
    const Runtime *runtime;
    const Language *language; // of its workload; NULL if that has not been found
} Expectation;

// It has no checks yet, allows every mode, and has the name of its file as its title.
Expectation *expectation_new(const char *path);
void expectation_free(Expectation *expectation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Expectation, expectation_free)

// Whether the case has this check, counting the two survival checks.
bool expectation_has_check(const Expectation *expectation, const char *name);

// The names of all those checks. Free the array; the names are borrowed.
const char **expectation_check_names(const Expectation *expectation);
