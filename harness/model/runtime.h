// The languages of workloads, and the runtimes that a profiler must know to follow them.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    RUNTIME_NATIVE,
    RUNTIME_GO,
    RUNTIME_PYTHON,
    RUNTIME_NODE,
    RUNTIME_JVM,
    RUNTIME_COUNT
} Runtime;

// By Runtime; it ends in NULL. In a set of runtimes, bit i stands for name i.
extern const char *const runtime_names[];

// The id of the runtime's simplest case.
const char *runtime_control(Runtime runtime);

typedef struct {
    const char *suffix;
    Runtime runtime;
    bool is_disassembled;      // its machine code says which stacks it can have
    const char *tool_variable; // names another compiler or interpreter; may be NULL
} Language;

// Ends in a row of zeroes.
extern const Language languages[];

// NULL if no language has the file's suffix.
const Language *language_of(const char *path);

// The files that are `stem` with a language's suffix. Free the list.
GStrv language_find_sources(const char *stem);
