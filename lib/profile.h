// A CPU profile in memory: its distinct stacks, each with a count. Strings, modules and frames are
// stored once, live as long as the profile, and within it are equal only if their pointers are.
#pragma once

#include "lib/timing.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

// What the file that a profile came from can hold. This follows from its format and columns, never
// from what the profiler happened to put there.
typedef enum {
    CARRIES_NAMES = 1 << 0,
    CARRIES_MODULES = 1 << 1,
    CARRIES_PIDS = 1 << 2,
    CARRIES_TIDS = 1 << 3,
    CARRIES_THREAD_NAMES = 1 << 4,
    CARRIES_KERNEL_MARKS = 1 << 5, // kernel frames can be told from user frames
} ProfileCarries;

// What a format's addresses count from.
typedef enum {
    ADDRESS_IN_FILE,      // an offset in the file; or where a program that is not PIE runs
    ADDRESS_IN_MAPPING,   // in the module's range if it has one; else the ELF virtual address
    ADDRESS_AT_RUN_TIME,  // with no map, so of use only in a program that is not PIE
    ADDRESS_FROM_SEGMENT, // from the first loaded segment
} AddressKind;

typedef struct {
    const char *path;     // as the profiler gave it
    const char *build_id; // in hex; NULL if unknown
    uint64_t start, limit, file_offset;
} Module;

typedef enum {
    FRAME_KERNEL = 1 << 0,
    FRAME_INLINED = 1 << 1,     // inlined into the frame before it
    FRAME_ERROR = 1 << 2,       // no code, but a profiler's mark for a stack cut short
    FRAME_NAMED_BY_US = 1 << 3, // the harness looked the name up, not the profiler
} FrameFlags;

typedef struct {
    const char *function; // without the tool's decoration; NULL if unnamed
    const Module *module; // NULL if unknown
    const char *file;     // NULL if unknown
    uint64_t address;     // 0 if unknown
    uint32_t line;
    uint32_t flags; // FrameFlags
} Frame;

typedef struct {
    const Frame *const *frames; // the root first
    uint32_t depth;             // may be 0
    int32_t pid, tid;           // 0 if unknown
    const char *thread_name;    // NULL if unknown
    double count;               // draws, which statistics may weigh; some formats have fractions
    double value;               // the CPU nanoseconds that the profile gives for them; else 0
    Timestamps timestamps;
} Stack;

typedef struct ProfileTables ProfileTables;

typedef struct {
    const char *format; // the reader's name for it, static; NULL if it was not read from a file
    unsigned carries;   // ProfileCarries
    bool has_place_for_lines; // so a frame without one is the profiler's doing
    bool guesses_threads;     // unmarked roots were taken for threads' names
    uint64_t period_ns;       // CPU time a sample, if the profile says; else 0
    AddressKind addresses;
    Timing timing;
    GPtrArray *stacks; // of Stack, in order of first appearance
    double samples;    // the sum of their counts
    ProfileTables *tables;
} Profile;

Profile *profile_new(void);
void profile_free(Profile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profile, profile_free)

// Each of these returns the profile's own copy of its argument, and NULL for NULL. What the
// argument points to is copied too, so it may belong to the caller or to another profile.
const char *profile_string(Profile *profile, const char *text);
const Module *profile_module(Profile *profile, const Module *module);
const Frame *profile_frame(Profile *profile, const Frame *frame);

// Adds `stack->count` samples. Its frames must come from profile_frame() of this profile.
void profile_add(Profile *profile, const Stack *stack);

// Adds a stack whose frames belong to another profile.
void profile_add_copy(Profile *profile, const Stack *stack);

// Takes over all that `other` says of itself, but none of its stacks.
void profile_merge_header(Profile *profile, const Profile *other);

// Adds all of `other`. The sum carries only what both do, but thread names if either does.
void profile_merge(Profile *profile, const Profile *other);
