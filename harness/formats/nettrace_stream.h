// Version 6 of the nettrace format: blocks of events, and of the tables that events refer to.
// https://github.com/microsoft/perfview/blob/main/src/TraceEvent/EventPipe/NetTraceFormat.md
#pragma once

#include "harness/formats/reader.h"

#define NETTRACE_MAGIC "Nettrace"

// Takes values off the front of some bytes. Past their end it gives zeros, and remembers that.
typedef struct {
    Bytes rest;
    bool overran;
} Cursor;

Bytes cursor_bytes(Cursor *cursor, uint64_t size);
uint64_t cursor_fixed(Cursor *cursor, size_t size); // little-endian, of up to 8 bytes
uint64_t cursor_varint(Cursor *cursor);

typedef struct {
    char *provider, *name;
} NettraceKind;

typedef struct {
    int32_t pid, tid;
    char *name; // may be NULL
} NettraceThread;

// It lasts only for the call of the visitor.
typedef struct {
    const NettraceKind *kind;
    const NettraceThread *thread;
    int64_t time_ns; // since the trace began
    Bytes stack;     // addresses, the leaf first
    size_t address_size;
    Bytes payload;
} NettraceEvent;

typedef bool (*NettraceVisitor)(void *context, const NettraceEvent *event);

// Visits the events in the order of the file, and sets the profile's period if the file gives one.
bool nettrace_stream_read(Reader *reader, NettraceVisitor visit, void *context);
