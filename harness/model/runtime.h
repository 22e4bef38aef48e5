// The runtimes that a profiler must know to follow a workload, and their languages. Manifests
// describe both, and what has been read from them lasts as long as the process.
#pragma once

#include "harness/model/spelling.h"

enum {
    MAX_RUNTIMES = 32
};

typedef struct {
    const char *name;
    unsigned index, bit;  // its place in the list, and in a set
    const char *control;  // the id of its simplest case; NULL if no manifest describes it
    bool has_own_samples; // outside the phases: of its start-up, compiler and collector
    bool is_optional;     // a machine may lack its tool, and its cases are then skipped
    bool warms_up_early;  // its workloads can do so before the gate
    Spellings spellings;
} Runtime;

// Native code is the first. The list ends in a row of zeroes, and that of the names in NULL.
const Runtime *runtime_list(void);
const char *const *runtime_names(void);
const Runtime *runtime_native(void);

// The runtime with this name, which is added if it is new. NULL if the list is full.
Runtime *runtime_add(const char *name);

// For a command that opens stored files, which may name the runtimes of a suite that is elsewhere.
void runtime_admit_strangers(void);

// NULL if there is none such, and strangers are not admitted.
const Runtime *runtime_find(const char *name);

typedef struct {
    char *manifest; // its path
    GStrv suffixes;
    const Runtime *runtime;
    char *comment;        // what starts one
    char *tool_variable;  // names another compiler or interpreter; may be NULL
    bool is_disassembled; // its machine code says which stacks it can have
    bool is_built_as_c; // its further builds are the compilers and linkers of workloads/builds.txt
} Language;

// Of Language, and it owns them.
GPtrArray *language_list(void);

// NULL if no language has the file's suffix.
const Language *language_of(const char *path);

// The suffixes of all languages, and the files that are `stem` with one of them. Free both lists.
GStrv language_suffixes(void);
GStrv language_find_sources(const char *stem);
