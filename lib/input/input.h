// A buffered stream of bytes, from a file, from memory, or through a filter from another stream.
//
// A fault is sticky: the stream just ends, and input_check() tells why. So a reader need not test
// every call, and whoever opened the stream checks it before trusting the reader.
//
// GIO's streams would cost three things that docs/formats.md and docs/figures.md state. Its line
// reader has no limit on a line and copies each, which adds half to the time for `perf script`;
// its decompressor stops after the first of several gzip members; and it has no zstd.
#pragma once

#include "lib/error.h"
#include "lib/input/scan.h"

typedef struct Input Input;

// A source of bytes. `read` returns how many it wrote, and 0 at the end or after input_fail().
typedef struct {
    size_t (*read)(Input *input, void *state, uint8_t *buffer, size_t size);
    GDestroyNotify free;
} InputSource;

// "-" is standard input.
Input *input_open(const char *path, GError **error);

// `bytes` must outlive the result.
Input *input_from_bytes(const char *name, Bytes bytes);

// Takes `inner`, which `source` reads, and `state`.
Input *input_filter(Input *inner, const InputSource *source, void *state);
Input *input_inner(const Input *input);

void input_free(Input *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Input, input_free)

const char *input_name(const Input *input);
uint64_t input_offset(const Input *input);
size_t input_line_number(const Input *input);

// The next bytes, left in the stream: at least `size` unless it ends. Valid until the next call.
Bytes input_peek(Input *input, size_t size);
void input_skip(Input *input, size_t size);

// Takes all that is left, with a NUL after it. More than `limit_bytes` is a fault.
Bytes input_rest(Input *input, uint64_t limit_bytes);

// Takes a line, without its line end; NULL at the end. The caller may change it in place, until
// the next call. A stretch of it with none of the characters `name_ends` loses its middle if it is
// more than twice as long as a name may be, so that a huge name takes little memory.
char *input_line(Input *input, const char *name_ends, size_t *length);

// Whether the last line taken had a line end.
bool input_line_ended(const Input *input);

// Records "NAME: message" as the stream's fault, unless it has one. Returns 0.
size_t input_fail(Input *input, const char *format, ...) G_GNUC_PRINTF(2, 3);

// The same for a fault that is an ERROR_LIMIT.
size_t input_refuse(Input *input, const char *format, ...) G_GNUC_PRINTF(2, 3);

// False if the stream has a fault. That is the first cause, so it replaces an error that is set.
bool input_check(const Input *input, GError **error);
