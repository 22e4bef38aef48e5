// What the profiler knows of CPython.
#pragma once

#include "bpf/script/shared.h"

#include <gelf.h>
#include <stdbool.h>
#include <stdint.h>

// An interpreter as its file describes it.
typedef struct {
    bool is_known;                  // else its frames cannot be read
    char version[32];               // such as "Python 3.11"
    struct interpreter interpreter; // with the file's own addresses
} InterpreterFile;

// False if the file holds no interpreter.
bool python_recognise(Elf *elf, InterpreterFile *file);

// The line of the instruction that is `offset` bytes into a function; 0 if it has none.
uint32_t python_line(const uint8_t *table, size_t size, uint32_t first_line, int64_t offset);
