// What the BPF program and user space exchange. Pids are those of the profiler's pid namespace.
#pragma once

#include <linux/types.h>

enum {
    STACK_CHUNK_SIZE = 4096,
    MAX_KERNEL_FRAMES = 127,
    MAX_PT_REGS_WORDS = 34,
    THREAD_NAME_SIZE = 16,
    KERNEL_NAME_SIZE = 256,
    PID_LIMIT = 1 << 22,
    LINKING_SLOTS = 4096,
    MAX_MISSED_FRAMES = 4,
};

// The one value of a map that user space maps into its memory.
struct shared_state {
    __u64 pid_namespace;   // its inode number
    __u64 max_stack_bytes; // for one sample
    __u64 follows_cgroup;  // else `followed` says whom to sample
    __u64 lost_samples;
    char kernel_name[KERNEL_NAME_SIZE]; // the answer of the program name_kernel_address
    // By pid modulo its size: the process may link stacks by frame pointers, as Go does.
    __u8 links_stacks[LINKING_SLOTS];
    __u64 followed[PID_LIMIT / 64]; // a bit for each pid
};

// A stretch of one thread's stack that the unwinder does not read, such as the middle of a huge
// frame. It is left out of the copy for as long as the guards, return addresses, are in place.
struct stack_gap {
    __u64 start, end;
    struct stack_guard {
        __u64 address, value;
    } guards[2];
    __u64 top_is_wrong; // instead of all that: the thread runs on stacks that are not its own
};

// A large buffer can hold the guards long after their frames have gone, so a frame's gap is used
// only at the stack pointer at which it was found. What holds at any depth has the `sp` 0.
struct stack_gap_key {
    __u64 tid, sp;
};

// The last few frames at which a thread's walks have run out of copied stack, the newest first.
struct missed_frames {
    __u64 addresses[MAX_MISSED_FRAMES];
};

enum record_kind {
    RECORD_STACK_CHUNK,
    RECORD_STACK_LINK,
    RECORD_RETURN_PROBE,
    RECORD_SAMPLE,
    RECORD_SCRIPT_FRAME,
    RECORD_SCRIPT_CODE,
};

// A sample travels as chunks of stack and then a sample_record. Only CPUs interleave.
struct record_header {
    __u32 kind; // enum record_kind
    __u32 cpu;
    __u64 time_ns; // on CLOCK_MONOTONIC; the same in all records of a sample
};

struct stack_chunk_record {
    struct record_header header;
    __u64 address, size;
    __u8 bytes[STACK_CHUNK_SIZE];
};

// The frame pointers enter another stack here, which is copied too.
struct stack_link_record {
    struct record_header header;
    __u64 frame;
};

// The kernel has put `trampoline` in place of a return address, on entry to a probed function.
struct return_probe {
    __u64 entry_sp, trampoline, return_address;
};

struct return_probe_record {
    struct record_header header;
    struct return_probe probe;
};

enum sample_flags {
    SAMPLE_32_BIT = 1 << 0,
    SAMPLE_IN_EXEC = 1 << 1,
    SAMPLE_EXITING = 1 << 2,
    SAMPLE_KERNEL_THREAD = 1 << 3,
};

// The goroutine that a thread of Go works for; all 0 if there is none.
struct goroutine {
    __u64 bottom, top;  // of its stack
    __u64 sp, pc, link; // what it saved when the thread left for the system stack; else 0
};

struct sample_record {
    struct record_header header;
    __u32 pid, tid;
    __u16 flags;          // enum sample_flags
    __u16 script_outcome; // enum script_outcome
    __u32 kernel_depth;
    char thread_name[THREAD_NAME_SIZE];
    struct {
        __u64 start, end;
    } gap, beyond_limit; // stack that was not copied
    __u64 ordinary_sp;   // below a signal stack, that of the interrupted code
    struct goroutine goroutine;
    __u64 user_pt_regs[MAX_PT_REGS_WORDS];
    __u64 kernel_frames[MAX_KERNEL_FRAMES]; // the leaf first
};

_Static_assert(sizeof(struct stack_chunk_record) == 32 + STACK_CHUNK_SIZE, "padding crept in");
_Static_assert(sizeof(struct sample_record) == 128 + 8 * (MAX_PT_REGS_WORDS + MAX_KERNEL_FRAMES),
               "padding crept in");
