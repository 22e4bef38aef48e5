// Sends the Python frames of the running thread. It is a part of bpf/sampler.bpf.c.
#pragma once

#include "bpf/ring.bpf.h"
#include "bpf/script/shared.h"

enum {
    MAX_PYTHON_THREADS = 4096,
    // These have been the same since 3.11, in builds with the GIL.
    OBJECT_TYPE = 8,
    OBJECT_LENGTH = 16,
    BYTES_DATA = 32,
    STRING_IS_COMPACT = 1 << 5,
    STRING_IS_ASCII = 1 << 6,
    FIRST_OWNER_OF_ENTRY_FRAMES = 3,
    FIRST_COPY = 8, // in a function's list of copies of its instructions
    POINTER_TAGS = 7,
    FINGERPRINT_WORDS = 3,
    REMEMBERED_CODES = 64,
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

// Each read of the process's memory is dear, and a walk that outlasts the period loses samples. So
// a structure is read in one piece, and a function is looked at once in a sample.
struct python_scratch {
    __u8 copy[PYTHON_COPY_SIZE + sizeof(__u64)];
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

struct span {
    __u64 address;
    __u32 size, width;
};

struct python_walk {
    struct interpreter interpreter;
    struct record_header header;
    __u64 pthread, tid;
    __u64 interpreter_state, thread, frame, record;
    __u64 outer_record, outer_frame; // where the native call around this one takes over
    __u64 id;
    struct span name, file, line_table;
    __u32 first_line, outcome;
};

static __u64 frame_of_record(const struct python_walk *walk, __u64 record)
{
    return read_user_word(record + walk->interpreter.python.record_frame);
}

// A thread that is being made has its maker's ids, but no frames yet.
static long find_python_thread(__u32 index, struct python_walk *walk)
{
    (void)index;
    const struct python_offsets *at = &walk->interpreter.python;
    if (!walk->thread) {
        if (!walk->interpreter_state)
            return 1;
        walk->thread = read_user_word(walk->interpreter_state + at->interpreter_threads);
        walk->interpreter_state = read_user_word(walk->interpreter_state + at->interpreter_next);
        return 0;
    }
    if (read_user_word(walk->thread + at->thread_pthread) == walk->pthread ||
        read_user_word(walk->thread + at->thread_tid) == walk->tid) {
        walk->record = read_user_word(walk->thread + at->thread_frame);
        walk->frame = at->has_native_record ? frame_of_record(walk, walk->record) : walk->record;
        if (at->thread_base_frame &&
            walk->frame == read_user_word(walk->thread + at->thread_base_frame))
            walk->frame = 0;
    }
    walk->thread = read_user_word(walk->thread + at->thread_next);
    return walk->frame != 0;
}

// Of a text that is too long it keeps the end, where a file's own name is.
static __always_inline void find_text(const struct python_offsets *at, __u64 string, __u32 most,
                                      struct span *text)
{
    struct {
        __u64 length, hash;
        __u32 state;
    } head;
    bpf_probe_read_user(&head, sizeof head, (void *)(string + at->object_extra + OBJECT_LENGTH));
    __u32 state = head.state >> at->string_state_shift;
    text->width = state >> 2 & 7;
    __u64 size = state & STRING_IS_COMPACT ? head.length * text->width : 0;
    text->size = size < most ? size : most;
    text->address =
        string + (state & STRING_IS_ASCII ? at->ascii_text : at->other_text) + size - text->size;
}

static __u64 mix(__u64 hash, __u64 word)
{
    hash = (hash ^ word) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 29;
}

// The allocator hands the same addresses out again, so some of the contents count too.
__noinline __u64 mix_span(__u64 hash, __u64 address, __u64 size)
{
    __u64 words[FINGERPRINT_WORDS] = {0}, taken = size < sizeof words ? size : sizeof words;
    bpf_probe_read_user(words, taken, (void *)(address + size - taken));
    hash = mix(mix(hash, address), size);
    for (int i = 0; i < FINGERPRINT_WORDS; i++)
        hash = mix(hash, words[i]);
    return hash;
}

static __always_inline __u32 copy_span(void *to, __u64 room, __u64 address, __u64 size)
{
    __asm__ volatile("" : "+r"(size)); // so that the verifier sees the bound on this very register
    if (size > room)
        size = room;
    return bpf_probe_read_user(to, size, (void *)address) == 0 ? size : 0;
}

static long send_code_part(__u32 part, struct python_walk *walk)
{
    struct script_code_record *code = bpf_ringbuf_reserve(&records, sizeof *code, 0);
    if (!code)
        return 1;
    __u64 done = (__u64)part * LINE_TABLE_PART_SIZE;
    code->header = walk->header;
    code->header.kind = RECORD_SCRIPT_CODE;
    code->id = walk->id;
    code->first_line = walk->first_line;
    code->part = part;
    code->name.width = walk->name.width;
    code->file.width = walk->file.width;
    code->name.size =
        copy_span(code->name_bytes, SCRIPT_NAME_SIZE, walk->name.address, walk->name.size);
    code->file.size =
        copy_span(code->file_bytes, SCRIPT_FILE_SIZE, walk->file.address, walk->file.size);
    code->part_size = copy_span(code->line_table, LINE_TABLE_PART_SIZE,
                                walk->line_table.address + done, walk->line_table.size - done);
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

// Sets `id`; false if this is no code. If the ring has no room, user space misses the code and asks
// for it again.
static __always_inline bool introduce_code(struct python_walk *walk, struct python_scratch *scratch,
                                           __u64 code)
{
    const struct python_offsets *at = &walk->interpreter.python;
    copy_structure(scratch, code, walk->interpreter.code_size);
    if (copied_word(scratch, at->object_extra + OBJECT_TYPE) != walk->interpreter.code_type)
        return false;
    __u64 table = copied_word(scratch, at->code_line_table) + at->object_extra;
    find_text(at, copied_word(scratch, at->code_name), SCRIPT_NAME_SIZE, &walk->name);
    find_text(at, copied_word(scratch, at->code_file), SCRIPT_FILE_SIZE, &walk->file);
    walk->line_table.address = table + BYTES_DATA;
    walk->line_table.size = read_user_word(table + OBJECT_LENGTH);
    walk->first_line = copied_word(scratch, at->code_first_line);
    walk->id = mix_span(mix(code, walk->first_line), walk->name.address, walk->name.size);
    walk->id = mix_span(walk->id, walk->file.address, walk->file.size);
    walk->id = mix_span(walk->id, walk->line_table.address, walk->line_table.size) | 1;
    if (bpf_map_lookup_elem(&sent_code, &walk->id))
        return true;
    __u32 parts = walk->line_table.size / LINE_TABLE_PART_SIZE + 1;
    bpf_loop(parts < MAX_LINE_TABLE_PARTS ? parts : MAX_LINE_TABLE_PARTS, send_code_part, walk, 0);
    bpf_map_update_elem(&sent_code, &walk->id, &walk->id, BPF_ANY);
    return true;
}

// 0 if this is no code.
static __always_inline __u64 id_of_code(struct python_walk *walk, struct python_scratch *scratch,
                                        __u64 code)
{
    __u64 slot = mix(0, code) % REMEMBERED_CODES;
    if (scratch->codes[slot].time_ns != walk->header.time_ns || scratch->codes[slot].code != code) {
        scratch->codes[slot].id = introduce_code(walk, scratch, code) ? walk->id : 0;
        scratch->codes[slot].time_ns = walk->header.time_ns;
        scratch->codes[slot].code = code;
    }
    return scratch->codes[slot].id;
}

static __always_inline void find_outer_record(struct python_walk *walk)
{
    __u16 previous = walk->interpreter.python.record_previous;
    walk->outer_record = previous ? read_user_word(walk->record + previous) : 0;
    walk->outer_frame = walk->outer_record ? frame_of_record(walk, walk->outer_record) : 0;
}

// Where the instructions start that the copied frame runs.
static __always_inline __u64 find_instructions(const struct python_offsets *at,
                                               const struct python_scratch *scratch, __u64 code)
{
    __u32 copy = at->frame_copy_number ? copied_word(scratch, at->frame_copy_number) : 0;
    if (copy == 0)
        return code + at->code_instructions;
    __u64 copies = read_user_word(code + at->code_copies);
    return read_user_word(copies + FIRST_COPY + copy * sizeof(__u64));
}

static long send_python_frame(__u32 index, struct python_walk *walk)
{
    (void)index;
    const struct python_offsets *at = &walk->interpreter.python;
    __u64 frame = walk->frame;
    struct script_frame_record record = {walk->header, {0, 0, 0}};
    if (frame == walk->outer_frame) {
        walk->record = walk->outer_record;
        find_outer_record(walk);
        return 0;
    }
    struct python_scratch *scratch = bpf_map_lookup_elem(&python_scratches, &(__u32){0});
    if (!scratch)
        return 1;
    copy_structure(scratch, frame, walk->interpreter.frame_size);
    __u64 previous = copied_word(scratch, at->frame_previous);
    if ((__u8)copied_word(scratch, at->frame_owner) >= FIRST_OWNER_OF_ENTRY_FRAMES) {
        record.frame.anchor = frame;
    } else {
        __u64 code = copied_word(scratch, at->frame_code) & ~(__u64)POINTER_TAGS;
        record.frame.anchor = at->record_previous ? walk->record : 0;
        __u64 instructions = find_instructions(at, scratch, code);
        record.frame.offset = (__s64)(copied_word(scratch, at->frame_instruction) - instructions);
        record.frame.code = id_of_code(walk, scratch, code);
        if (!record.frame.code) {
            walk->outcome = SCRIPT_TORN;
            return 1;
        }
    }
    if (bpf_ringbuf_output(&records, &record, sizeof record, BPF_RB_NO_WAKEUP) != 0)
        return 1;
    walk->frame = previous;
    if (!walk->frame)
        walk->outcome = SCRIPT_COMPLETE;
    return !walk->frame;
}

// `tid` is the one that the thread itself sees. Returns an enum script_outcome.
__noinline __u32 send_python_frames(__u32 pid, __u64 tid, __u64 pthread, __u64 time_ns)
{
    const struct interpreter *interpreter = bpf_map_lookup_elem(&interpreters, &pid);
    if (!interpreter)
        return SCRIPT_NOT_READ;
    struct python_walk walk = {*interpreter,
                               {RECORD_SCRIPT_FRAME, bpf_get_smp_processor_id(), time_ns},
                               pthread,
                               tid,
                               .outcome = SCRIPT_TRUNCATED};
    walk.interpreter_state =
        read_user_word(interpreter->state + interpreter->python.runtime_interpreters);
    bpf_loop(MAX_PYTHON_THREADS, find_python_thread, &walk, 0);
    if (!walk.frame)
        return walk.thread ? SCRIPT_TRUNCATED : SCRIPT_NO_FRAMES;
    find_outer_record(&walk);
    bpf_loop(MAX_SCRIPT_FRAMES, send_python_frame, &walk, 0);
    return walk.outcome;
}
