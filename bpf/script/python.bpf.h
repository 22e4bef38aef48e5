// Sends the Python frames of the running thread. It is a part of bpf/sampler.bpf.c.
#pragma once

#include "bpf/ring.bpf.h"
#include "bpf/script/shared.h"

enum {
    MAX_PYTHON_THREADS = 4096,
    // These have been the same since 3.9, in builds with the GIL.
    OBJECT_TYPE = 8,
    OBJECT_LENGTH = 16,
    TYPE_NAME = 24,
    BYTES_DATA = 32,
    STRING_IS_COMPACT = 1 << 5,
    STRING_IS_ASCII = 1 << 6,
    FIRST_OWNER_OF_ENTRY_FRAMES = 3,
    FIRST_COPY = 8, // in a function's list of copies of its instructions
    POINTER_TAGS = 7,
    REMEMBERED_CODES = 64,
    TEXT_WORDS = SCRIPT_TEXT_SIZE / sizeof(__u64),
    MOST_THREAD_DESCRIPTOR = 2048, // on arm64, a thread's pointer is the end of its pthread_t
    HIDDEN_CODE = 2,               // in place of an id, all of which are odd
};

struct {
    __uint(type, BPF_MAP_TYPE_HASH); // preallocated, as Linux before 6.1 demands of a sampler
    __uint(max_entries, 16384);
    __uint(key_size, sizeof(__u32)); // a pid
    __uint(value_size, sizeof(struct interpreter));
} interpreters SEC(".maps");

struct {
    __uint(type, BPF_MAP_TYPE_LRU_HASH);
    __uint(max_entries, 16384);
    __uint(key_size, sizeof(__u64)); // the id of code that has been sent
    __uint(value_size, 1);
} sent_code SEC(".maps");

struct span {
    __u64 address;
    struct script_text text;
};

struct python_walk {
    struct interpreter interpreter;
    struct record_header header;
    __u64 pthread, stack, interpreter_state, thread, frame, record;
    __u64 outer_record, outer_frame; // where the native call around this one takes over
    __u64 id;
    struct span name, file;
    __u64 line_table;
    __u32 line_table_size, first_line;
    __u32 tid, stack_size;
    __u32 chain; // the step at which the last one was found
    __u32 outcome;
};

// Each read of the process's memory is dear, and a walk that outlasts the period loses samples. So
// a structure is read in one piece, and a function is looked at once in a sample.
struct python_scratch {
    struct python_walk walk; // older kernels give all functions 512 bytes of stack together
    __u8 copy[PYTHON_COPY_SIZE + sizeof(__u64)];
    __u64 text[TEXT_WORDS + 1];
    struct {
        __u64 time_ns, code, id;
    } codes[REMEMBERED_CODES];
};

struct {
    __uint(type, BPF_MAP_TYPE_PERCPU_ARRAY);
    __uint(max_entries, 1);
    __uint(key_size, sizeof(__u32));
    __uint(value_size, sizeof(struct python_scratch));
} python_scratches SEC(".maps");

static __always_inline struct python_scratch *own_scratch(void)
{
    return bpf_map_lookup_elem(&python_scratches, &(__u32){0});
}

static __always_inline __u64 frame_of_record(const struct python_walk *walk, __u64 record)
{
    return read_user_word(record + walk->interpreter.python.record_frame);
}

static __always_inline void find_outer_record(struct python_walk *walk)
{
    __u16 previous = walk->interpreter.python.record_previous;
    walk->outer_record = previous ? read_user_word(walk->record + previous) : 0;
    walk->outer_frame = walk->outer_record ? frame_of_record(walk, walk->outer_record) : 0;
}

// Before 3.13, any thread may borrow the state that another has made for a subinterpreter. Its ids
// then mislead, but its record lies on the stack of the borrower.
static __always_inline bool is_own_state(const struct python_walk *walk, __u64 thread)
{
    const struct python_offsets *at = &walk->interpreter.python;
    if (walk->interpreter_state && at->has_native_record && walk->stack_size)
        return read_user_word(thread + at->thread_frame) - walk->stack < walk->stack_size;
    return walk->pthread - read_user_word(thread + at->thread_pthread) < MOST_THREAD_DESCRIPTOR ||
           (at->thread_tid && read_user_word(thread + at->thread_tid) == walk->tid);
}

// Looks at one thread's state, or goes on to the next interpreter. The main one comes last.
static __always_inline long find_python_chain(__u32 step, struct python_walk *walk)
{
    const struct python_offsets *at = &walk->interpreter.python;
    __u64 thread = walk->thread;
    if (!thread) {
        if (!walk->interpreter_state) {
            walk->outcome = walk->chain ? SCRIPT_COMPLETE : SCRIPT_NO_FRAMES;
            return 1;
        }
        walk->thread = read_user_word(walk->interpreter_state + at->interpreter_threads);
        walk->interpreter_state = read_user_word(walk->interpreter_state + at->interpreter_next);
        return 0;
    }
    walk->thread = read_user_word(thread + at->thread_next);
    if (!is_own_state(walk, thread))
        return 0;
    walk->record = read_user_word(thread + at->thread_frame);
    __u64 frame = at->has_native_record ? frame_of_record(walk, walk->record) : walk->record;
    // A thread that is being made has its maker's ids, but no frames yet.
    if (!frame ||
        (at->thread_base_frame && frame == read_user_word(thread + at->thread_base_frame)))
        return 0;
    walk->frame = frame;
    walk->chain = step;
    find_outer_record(walk);
    if (!walk->interpreter_state)
        walk->thread = 0;
    return 0;
}

// Of a text that is too long it keeps the end, where a file's or a function's own name is.
static __always_inline void find_text(const struct python_offsets *at, __u64 string,
                                      struct span *span)
{
    struct {
        __u64 length, hash;
        __u32 state;
    } head;
    bpf_probe_read_user(&head, sizeof head, (void *)(string + at->object_extra + OBJECT_LENGTH));
    __u32 state = head.state >> at->string_state_shift;
    __u64 width = state >> 2 & 7, size = head.length * width;
    __u64 kept = size < SCRIPT_TEXT_SIZE ? size : SCRIPT_TEXT_SIZE;
    __u64 start = string + (state & STRING_IS_ASCII ? at->ascii_text : at->other_text);
    if (!(state & STRING_IS_COMPACT)) // an instance of a subclass
        start = read_user_word(string + at->other_text);
    *span = (struct span){start + size - kept, {kept, width, size > kept}};
}

static __u64 mix(__u64 hash, __u64 word)
{
    hash = (hash ^ word) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 29;
}

// The allocator hands the same addresses out again, so a function is known by its contents. The
// address stands in for those that are not read.
__noinline __u64 mix_span(__u64 hash, __u64 address, __u64 size)
{
    struct python_scratch *scratch = own_scratch();
    __u64 taken = size;
    __asm__ volatile("" : "+r"(taken)); // so that the verifier sees the bound on this very register
    if (!scratch)
        return 0;
    if (taken > SCRIPT_TEXT_SIZE)
        taken = SCRIPT_TEXT_SIZE;
    scratch->text[taken / sizeof(__u64)] = 0;
    if (bpf_probe_read_user(scratch->text, taken, (void *)address) != 0 || taken < size)
        hash = mix(hash, address);
    for (__u64 i = 0; i < TEXT_WORDS && i * sizeof(__u64) < size; i++)
        hash = mix(hash, scratch->text[i]);
    return mix(hash, size);
}

static __always_inline __u32 copy_span(void *to, __u64 room, __u64 address, __u64 size)
{
    __asm__ volatile("" : "+r"(size)); // so that the verifier sees the bound on this very register
    if (size > room)
        size = room;
    return bpf_probe_read_user(to, size, (void *)address) == 0 ? size : 0;
}

static long send_code_part(__u32 part, void *unused)
{
    (void)unused;
    const struct python_scratch *scratch = own_scratch();
    if (!scratch)
        return 1;
    const struct python_walk *walk = &scratch->walk;
    struct script_code_record *code = bpf_ringbuf_reserve(&records, sizeof *code, 0);
    if (!code)
        return 1;
    __u64 done = (__u64)part * LINE_TABLE_PART_SIZE;
    code->header = walk->header;
    code->header.kind = RECORD_SCRIPT_CODE;
    code->id = walk->id;
    code->first_line = walk->first_line;
    code->part = part;
    code->line_table_form = walk->interpreter.python.line_table_form;
    code->name = walk->name.text;
    code->file = walk->file.text;
    code->name.size =
        copy_span(code->name_bytes, SCRIPT_TEXT_SIZE, walk->name.address, walk->name.text.size);
    code->file.size =
        copy_span(code->file_bytes, SCRIPT_TEXT_SIZE, walk->file.address, walk->file.text.size);
    code->part_size = copy_span(code->line_table, LINE_TABLE_PART_SIZE, walk->line_table + done,
                                walk->line_table_size - done);
    bpf_ringbuf_submit(code, BPF_RB_NO_WAKEUP);
    return 0;
}

// After a read that fails, every field is 0.
static __always_inline void copy_structure(struct python_scratch *scratch, __u64 address,
                                           __u64 size)
{
    copy_span(scratch->copy, PYTHON_COPY_SIZE, address, size);
}

static __always_inline __u64 copied_word(const struct python_scratch *scratch, __u16 offset)
{
    __u64 word;
    __builtin_memcpy(&word, scratch->copy + (offset & (PYTHON_COPY_SIZE - 1)), sizeof word);
    return word;
}

// A program that embeds Python may have its own copy of the type, which the loader has filled from
// the library's.
static __always_inline bool is_code_type(const struct interpreter *interpreter, __u64 type)
{
    if (type == interpreter->code_type)
        return true;
    __u64 at_name = interpreter->python.object_extra + TYPE_NAME;
    __u64 name = read_user_word(type + at_name);
    return name && name == read_user_word(interpreter->code_type + at_name);
}

// Returns its id, HIDDEN_CODE, or 0 if this is no code. If the ring has no room, user space misses
// the code and asks for it again. It is global so that the verifier checks it once.
__noinline __u64 introduce_code(__u64 code)
{
    struct python_scratch *scratch = own_scratch();
    if (!scratch)
        return 0;
    struct python_walk *walk = &scratch->walk;
    const struct python_offsets *at = &walk->interpreter.python;
    copy_structure(scratch, code, walk->interpreter.code_size);
    if (!is_code_type(&walk->interpreter, copied_word(scratch, at->object_extra + OBJECT_TYPE)))
        return 0;
    __u64 name = copied_word(scratch, at->code_name), file = copied_word(scratch, at->code_file);
    walk->first_line = copied_word(scratch, at->code_first_line);
    if (name == file && walk->first_line == 0) // the interpreter's own, as above __init__
        return HIDDEN_CODE;
    __u64 table = copied_word(scratch, at->code_line_table) + at->object_extra;
    find_text(at, name, &walk->name);
    find_text(at, file, &walk->file);
    walk->line_table = table + BYTES_DATA;
    walk->line_table_size = read_user_word(table + OBJECT_LENGTH);
    __u64 id = mix(mix(0, at->line_table_form), walk->first_line);
    id = mix_span(mix(id, walk->name.text.width), walk->name.address, walk->name.text.size);
    id = mix_span(mix(id, walk->file.text.width), walk->file.address, walk->file.text.size);
    walk->id = mix_span(id, walk->line_table, walk->line_table_size) | 1;
    if (bpf_map_lookup_elem(&sent_code, &walk->id))
        return walk->id;
    __u32 parts = walk->line_table_size / LINE_TABLE_PART_SIZE + 1;
    bpf_loop(parts < MAX_LINE_TABLE_PARTS ? parts : MAX_LINE_TABLE_PARTS, send_code_part, NULL, 0);
    bpf_map_update_elem(&sent_code, &walk->id, &walk->id, BPF_ANY);
    return walk->id;
}

static __always_inline __u64 id_of_code(struct python_walk *walk, struct python_scratch *scratch,
                                        __u64 code)
{
    __u64 slot = mix(0, code) % REMEMBERED_CODES;
    if (scratch->codes[slot].time_ns != walk->header.time_ns || scratch->codes[slot].code != code) {
        scratch->codes[slot].id = introduce_code(code);
        scratch->codes[slot].time_ns = walk->header.time_ns;
        scratch->codes[slot].code = code;
    }
    return scratch->codes[slot].id;
}

// How many bytes into its function the copied frame is.
static __always_inline __s32 find_offset(const struct python_offsets *at,
                                         const struct python_scratch *scratch, __u64 code)
{
    __u64 instruction = copied_word(scratch, at->frame_instruction);
    if (at->instruction_step)
        return (__s32)instruction * at->instruction_step;
    __u32 copy = at->frame_copy_number ? copied_word(scratch, at->frame_copy_number) : 0;
    if (copy == 0)
        return instruction - code - at->code_instructions;
    __u64 copies = read_user_word(code + at->code_copies);
    return instruction - read_user_word(copies + FIRST_COPY + copy * sizeof(__u64));
}

static __always_inline long send_python_frame(struct python_scratch *scratch)
{
    struct python_walk *walk = &scratch->walk;
    const struct python_offsets *at = &walk->interpreter.python;
    __u64 frame = walk->frame;
    struct script_frame_record record = {walk->header, {.chain = walk->chain}};
    if (frame == walk->outer_frame) {
        walk->record = walk->outer_record;
        find_outer_record(walk);
        return 0;
    }
    copy_structure(scratch, frame, walk->interpreter.frame_size);
    walk->frame = copied_word(scratch, at->frame_previous);
    if (at->frame_owner &&
        (__u8)copied_word(scratch, at->frame_owner) >= FIRST_OWNER_OF_ENTRY_FRAMES) {
        record.frame.anchor = frame;
    } else {
        __u64 code = copied_word(scratch, at->frame_code) & ~(__u64)POINTER_TAGS;
        record.frame.anchor = at->record_previous ? walk->record : 0;
        record.frame.offset = find_offset(at, scratch, code);
        record.frame.is_waiting = (__s32)copied_word(scratch, at->frame_mark) != at->running_mark;
        record.frame.code = id_of_code(walk, scratch, code);
        if (record.frame.code == HIDDEN_CODE)
            return 0;
        if (!record.frame.code) {
            walk->outcome = SCRIPT_TORN;
            return 1;
        }
    }
    return bpf_ringbuf_output(&records, &record, sizeof record, BPF_RB_NO_WAKEUP) != 0;
}

// One loop does both jobs, since loops in loops are dear to verify.
static long take_python_step(__u32 step, void *unused)
{
    (void)unused;
    struct python_scratch *scratch = own_scratch();
    if (!scratch)
        return 1;
    struct python_walk *walk = &scratch->walk;
    if (!walk->frame)
        return find_python_chain(step, walk);
    return step - walk->chain > MAX_SCRIPT_FRAMES || send_python_frame(scratch);
}

// `ids` is the pid above the tid that the thread itself sees. Its stack is in use from `stack` on,
// for `stack_size` bytes, or 0 if that is unknown. Returns an enum script_outcome.
__noinline __u32 send_python_frames(__u64 ids, __u64 pthread, __u64 time_ns, __u64 stack,
                                    __u32 stack_size)
{
    const struct interpreter *interpreter = bpf_map_lookup_elem(&interpreters, &(__u32){ids >> 32});
    struct python_scratch *scratch = own_scratch();
    if (!interpreter || !scratch)
        return SCRIPT_NOT_READ;
    struct python_walk *walk = &scratch->walk;
    walk->interpreter = *interpreter;
    walk->header = (struct record_header){RECORD_SCRIPT_FRAME, bpf_get_smp_processor_id(), time_ns};
    walk->pthread = pthread;
    walk->tid = ids;
    walk->stack = stack;
    walk->stack_size = stack_size;
    walk->interpreter_state =
        read_user_word(interpreter->state + interpreter->python.runtime_interpreters);
    walk->thread = walk->frame = walk->chain = 0;
    walk->outcome = SCRIPT_TRUNCATED;
    bpf_loop(MAX_PYTHON_THREADS + MAX_SCRIPT_FRAMES, take_python_step, NULL, 0);
    return walk->outcome;
}
