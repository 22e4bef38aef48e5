// What the BPF program and user space exchange about interpreters.
#pragma once

#include "bpf/shared.h"

enum {
    MAX_SCRIPT_FRAMES = 2048,
    SCRIPT_TEXT_SIZE = 1024, // of a name or a path
    LINE_TABLE_PART_SIZE = 1024,
    MAX_LINE_TABLE_PARTS = 64,
    PYTHON_COPY_SIZE = 256, // a power of two
};

enum line_table_form {
    LINES_OF_3_11, // and later
    LINES_OF_3_10,
    LINES_OF_3_9,
};

// Where the fields of CPython's structures are.
struct python_offsets {
    __u16 runtime_interpreters, interpreter_next, interpreter_threads;
    __u16 thread_next, thread_pthread, thread_tid, thread_frame;
    __u16 frame_previous, frame_code, frame_instruction, frame_owner;
    __u16 code_file, code_name, code_line_table, code_first_line, code_instructions;
    __u16 ascii_text;
    __u16 thread_base_frame; // from 3.15 on, a frame that even a thread with no script has
    // Without the GIL, each thread runs a copy of its own of a function's instructions.
    __u16 frame_copy_number, code_copies;
    __u16 other_text;
    // Before 3.13, `thread_frame` leads to a record on the native stack, and that to the frame.
    __u16 has_native_record, record_frame;
    __u16 record_previous; // in 3.11 only; later versions mark each entry with a frame of its own
    __u8 object_extra, string_state_shift; // how far the fields have moved without the GIL
    // Before 3.11, a frame is an object that says nothing of the native stack. It numbers its
    // instruction in steps of so many bytes, and has `running_mark` in a field while it runs.
    __u8 instruction_step, frame_mark;
    __s8 running_mark;
    __u8 line_table_form; // enum line_table_form
};

// The interpreter of one process.
struct interpreter {
    __u64 state, code_type; // addresses
    struct python_offsets python;
    __u16 frame_size, code_size; // as far as the fields above reach
};

enum script_outcome {
    SCRIPT_NOT_READ, // the process was not known as an interpreter
    SCRIPT_COMPLETE,
    SCRIPT_NO_FRAMES, // the thread runs no script
    SCRIPT_TORN,
    SCRIPT_TRUNCATED,
};

// A sample's frames come before it. They are a chain for each interpreter that the thread is in,
// with the leaf first.
struct script_frame_record {
    struct record_header header;
    struct script_frame {
        __u64 code;       // the id of a script_code_record; 0 if the frame is only an anchor
        __u64 anchor;     // an address in the native frame that runs it; 0 if a later frame tells
        __s32 offset;     // of its instruction
        __u16 chain;      // the same for all frames of a chain
        __u16 is_waiting; // before 3.11: it may have no native frame of its own
    } frame;
};

struct script_text {
    __u32 size;   // in bytes
    __u16 width;  // of a character
    __u16 is_cut; // this is only its end
};

// A function, when it is first met: its process may be gone by the time that user space looks. It
// is sent again for each further part of its line table.
struct script_code_record {
    struct record_header header;
    __u64 id;
    __u32 first_line, part, part_size, line_table_form;
    struct script_text name, file;
    __u8 name_bytes[SCRIPT_TEXT_SIZE], file_bytes[SCRIPT_TEXT_SIZE];
    __u8 line_table[LINE_TABLE_PART_SIZE];
};
