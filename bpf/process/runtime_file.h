// What a file means for the way in which its process is sampled. That must be known before the
// first sample, so it is read when the file is mapped, and reads little.
#pragma once

#include "bpf/script/python.h"

enum {
    MOST_CODE_SEGMENTS = 4
};

typedef struct {
    uint64_t offset, size, address;
} CodeSegment;

typedef struct {
    CodeSegment segments[MOST_CODE_SEGMENTS]; // its first executable ones, and then zeroes
    bool links_stacks;                        // it holds Go
    bool has_interpreter;
    // In a process: the interned path and the size of the mapping that says where it lies.
    const char *interpreter_path;
    uint64_t interpreter_size;
    InterpreterFile interpreter;
} RuntimeFile;

RuntimeFile runtime_file_read(int fd);

// The address that the file gives to the start of a mapping of its code.
uint64_t runtime_file_address_of(const RuntimeFile *file, uint64_t offset);
