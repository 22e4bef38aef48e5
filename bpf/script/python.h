// What the profiler knows of CPython.
#pragma once

#include "bpf/script/shared.h"
#include "bpf/unwind/stack_copy.h"

#include <gelf.h>
#include <stdbool.h>
#include <stdint.h>

// An interpreter as its file describes it.
typedef struct {
    bool is_known;                  // else its frames cannot be read
    char version[48];               // such as "Python 3.11"
    struct interpreter interpreter; // with the file's own addresses, until it is moved
    AddressRange evaluator[2];      // the native function that runs frames, and its cold part
} InterpreterFile;

// False if the file holds no interpreter.
bool python_recognise(Elf *elf, InterpreterFile *file);

// Makes its addresses those of a process that has it loaded `bias` bytes further on.
void python_move(InterpreterFile *file, uint64_t bias);

bool python_evaluates_at(const InterpreterFile *file, uint64_t address);
