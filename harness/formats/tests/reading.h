// Reads a profile from memory and describes the outcome in one string, for tables of tests.
#pragma once

#include "harness/formats/formats.h"
#include "harness/formats/readers.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

typedef struct {
    const char *name, *text;
    const char *expected; // a glob on the description
} ReadingRow;

Bytes bytes_of(const char *text);

// "FORMAT CARRIES[ period=NS]", then " | PID/TID THREAD: ROOT;LEAF COUNT" for each stack; or
// "error: MESSAGE". CARRIES has a letter each for names, modules, pids, tids, comms and kernel
// marks. A frame is FUNCTION or -, then @MODULE, then ! and a letter for each flag: kernel,
// inlined, error, named by us. The caller frees the result.
char *describe_reading(Bytes bytes, const ReadOptions *options);

void check_reading(const char *name, Bytes bytes, const ReadOptions *options, const char *expected);
void check_rows(const ReadingRow *rows, size_t count);
