// What the reader of each format works with: its input, the profile so far, the stack in the
// making, and the place to blame. A function that returns false or NULL has set the error.
#pragma once

#include "harness/formats/read_options.h"
#include "lib/error.h"
#include "lib/input/input.h"
#include "lib/input/limits.h"
#include "lib/profile.h"

#define CARRIES_ALL                                                                                \
    (CARRIES_NAMES | CARRIES_MODULES | CARRIES_PIDS | CARRIES_TIDS | CARRIES_THREAD_NAMES |        \
     CARRIES_KERNEL_MARKS)

typedef struct {
    Input *input;
    const char *path; // to find files beside this one; NULL if there is no such thing
    ReadOptions options;
    Profile *profile;
    const char *name_ends; // the characters that part the names on a line, for input_line()
    GPtrArray *frames;     // of the stack in the making
    Budget budget;
    GError *error;

    // The place of a fault: the input's line, if it is read by lines; else these.
    int64_t offset; // of a byte, or -1
    char part[96];  // such as "threads[2].samples"; may be empty

    // CPU times that weights.c could not turn into samples yet.
    struct {
        uint64_t count, common_divisor_ns;
        double shortest_ns, sum_ns;
    } unweighed;

    GHashTable *frames_by_text, *paid_for;
    uint64_t last_sample_offset, frames_seen;
    uint64_t shortened_bytes; // taken out of long names since the last sample
} Reader;

typedef enum {
    ROOT_FIRST,
    LEAF_FIRST,
} FrameOrder;

// Borrows `input`.
void reader_init(Reader *reader, Input *input, const char *path);
void reader_clear(Reader *reader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, reader_clear)

// Whether reading went well. If not, hands over the first cause.
bool reader_finish(Reader *reader, GError **error);

// Sets the error, with the file and the place in front. Returns false.
bool reader_fail(Reader *reader, const char *format, ...) G_GNUC_PRINTF(2, 3);

// The same for an ERROR_LIMIT.
bool reader_refuse(Reader *reader, const char *format, ...) G_GNUC_PRINTF(2, 3);

// reader_fail() for a line that should have been `expected`, whose start it quotes.
bool reader_reject_line(Reader *reader, const char *line, const char *expected);

void reader_set_part(Reader *reader, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Call it before allocating what the file asks for.
bool reader_spend(Reader *reader, uint64_t bytes);

// Refuses a file that goes on and on with no call of reader_saw_sample() or reader_add().
bool reader_check_progress(Reader *reader);
void reader_saw_sample(Reader *reader);

// input_line(), after reader_check_progress().
char *reader_line(Reader *reader, size_t *length);

// The profile's copy of a module. An empty build id is none.
const Module *reader_module(Reader *reader, const Module *module);

// The profile's copy of a frame, with the tool's decoration taken off its name, and a huge
// name shortened.
const Frame *reader_frame(Reader *reader, const Frame *frame);

// The frame that `text` describes. `parse` sees each distinct text once, and may change it.
typedef const Frame *(*FrameParser)(Reader *reader, char *text);
const Frame *reader_frame_of_text(Reader *reader, char *text, FrameParser parse);

// Adds a frame to the stack in the making. NULL, from a call that failed, returns false.
bool reader_push(Reader *reader, const Frame *frame);
bool reader_push_all(Reader *reader, const Frame *const *frames, size_t count);

// Adds the stack in the making to the profile, with the count and the thread of `sample`.
bool reader_add(Reader *reader, Stack sample, FrameOrder order);

bool reader_add_interval(Reader *reader, const Interval *interval);
