// What a file means for the way in which its process is sampled. That must be known before the
// first sample, so it is read when the file is mapped, and reads little.
#pragma once

#include "bpf/script/python.h"

typedef struct {
    uint64_t address_of_offset_0; // in its first executable segment
    bool links_stacks;            // it holds Go
    bool has_interpreter;
    InterpreterFile interpreter;
} RuntimeFile;

RuntimeFile runtime_file_read(int fd);
