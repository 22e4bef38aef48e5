#include "lib/input/input.h"

#include "lib/input/limits.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 1 << 16,
    STRETCH_BYTES = 2 * LIMIT_NAME_BYTES, // room for what a format writes around a name
};

struct Input {
    char *name;
    Input *inner;
    const InputSource *source;
    void *state;
    uint8_t *buffer; // with one byte to spare, for a NUL
    size_t capacity, start, end;
    uint64_t total; // bytes that the source has given
    size_t line_number;
    bool at_end, line_ended;
    GString *long_line;
    GError *fault;
};

static Input *input_new(const char *name, const InputSource *source, void *state)
{
    Input *input = g_new(Input, 1);
    *input = (Input){.name = g_strdup(name), .source = source, .state = state};
    input->capacity = CHUNK_BYTES;
    input->buffer = g_malloc(input->capacity + 1);
    input->long_line = g_string_new(NULL);
    return input;
}

static size_t read_file(Input *input, void *state, uint8_t *buffer, size_t size)
{
    ssize_t got = TEMP_FAILURE_RETRY(read(GPOINTER_TO_INT(state), buffer, size));
    return got < 0 ? input_fail(input, "cannot read it: %s", g_strerror(errno)) : (size_t)got;
}

static void close_file(void *state)
{
    close(GPOINTER_TO_INT(state));
}

Input *input_open(const char *path, GError **error)
{
    static const InputSource file = {read_file, close_file};
    bool is_stdin = strcmp(path, "-") == 0;
    const char *name = is_stdin ? "standard input" : path;
    int fd = is_stdin ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        error_system(error, "cannot open %s", name);
        return NULL;
    }
    return input_new(name, &file, GINT_TO_POINTER(fd));
}

static size_t read_memory(Input *input G_GNUC_UNUSED, void *state, uint8_t *buffer, size_t size)
{
    Bytes *left = state;
    size = MIN(size, left->size);
    if (size > 0) {
        memcpy(buffer, left->data, size);
        *left = (Bytes){left->data + size, left->size - size};
    }
    return size;
}

Input *input_from_bytes(const char *name, Bytes bytes)
{
    static const InputSource memory = {read_memory, g_free};
    return input_new(name, &memory, g_memdup2(&bytes, sizeof bytes));
}

Input *input_filter(Input *inner, const InputSource *source, void *state)
{
    Input *input = input_new(inner->name, source, state);
    input->inner = inner;
    return input;
}

Input *input_inner(const Input *input)
{
    return input->inner;
}

void input_free(Input *input)
{
    if (!input)
        return;
    input->source->free(input->state);
    input_free(input->inner);
    g_clear_error(&input->fault);
    g_string_free(input->long_line, true);
    g_free(input->buffer);
    g_free(input->name);
    g_free(input);
}

const char *input_name(const Input *input)
{
    return input->name;
}

uint64_t input_offset(const Input *input)
{
    return input->total - (input->end - input->start);
}

size_t input_line_number(const Input *input)
{
    return input->line_number;
}

bool input_line_ended(const Input *input)
{
    return input->line_ended;
}

static bool make_room(Input *input)
{
    if (input->start > 0) {
        memmove(input->buffer, input->buffer + input->start, input->end - input->start);
        input->end -= input->start;
        input->start = 0;
    }
    if (input->end < input->capacity)
        return true;
    size_t capacity = input->capacity + input->capacity / 2;
    g_autoptr(GError) cause = NULL;
    uint8_t *buffer = NULL;
    if (budget_spend(&(Budget){0}, capacity - input->capacity, &cause))
        buffer = g_try_realloc(input->buffer, capacity + 1);
    if (!buffer) {
        if (!cause)
            budget_out_of_memory(&cause);
        return input_refuse(input, "%s", cause->message);
    }
    input->buffer = buffer;
    input->capacity = capacity;
    return true;
}

static bool fill(Input *input)
{
    if (input->at_end || !make_room(input))
        return false;
    size_t room = MIN(input->capacity - input->end, 16 * CHUNK_BYTES);
    size_t got = input->source->read(input, input->state, input->buffer + input->end, room);
    input->end += got;
    input->total += got;
    input->at_end |= got == 0;
    if (input->total > LIMIT_STREAM_BYTES)
        input_refuse(input, "larger than the limit of %" PRIu64 " MiB", LIMIT_STREAM_BYTES / MIB);
    return got > 0;
}

Bytes input_peek(Input *input, size_t size)
{
    while (input->end - input->start < size && fill(input))
        continue;
    return (Bytes){input->buffer + input->start, input->end - input->start};
}

void input_skip(Input *input, size_t size)
{
    input->start += size;
}

Bytes input_rest(Input *input, uint64_t limit_bytes)
{
    Bytes rest = input_peek(input, limit_bytes + 1);
    if (rest.size > limit_bytes) {
        g_autofree char *limit = g_format_size_full(limit_bytes, G_FORMAT_SIZE_IEC_UNITS);
        input_refuse(input, "larger than the limit of %s%s", limit,
                     input->inner ? " once decoded" : "");
    }
    if (!input_check(input, NULL))
        return (Bytes){(const uint8_t *)"", 0};
    input->buffer[input->end] = '\0';
    input->start = input->end;
    return rest;
}

// The length of the next line, which is then all in the buffer, unless it is a long one.
static size_t measure_line(Input *input)
{
    size_t searched = 0;
    do {
        const uint8_t *line = input->buffer + input->start;
        const uint8_t *end = memchr(line + searched, '\n', input->end - input->start - searched);
        if (end)
            return end - line;
        searched = input->end - input->start;
    } while (searched <= STRETCH_BYTES && fill(input));
    return searched;
}

static char *fail_line(Input *input, ErrorCode code, const char *cause)
{
    if (!input->fault) {
        error_at_line(&input->fault, input->name, input->line_number, "%s", cause);
        input->fault->code = code;
    }
    input->at_end = true;
    input->start = input->end;
    return NULL;
}

static char *refuse_line(Input *input, uint64_t limit_bytes)
{
    g_autofree char *cause =
        g_strdup_printf("the line is longer than the limit of %" PRIu64 " MiB", limit_bytes / MIB);
    return fail_line(input, ERROR_LIMIT, cause);
}

static char *fail_on_nul(Input *input)
{
    return fail_line(input, ERROR_INPUT, "a NUL byte, so this is not text");
}

static char *take_long_line(Input *input, const char *name_ends, size_t *length)
{
    g_autofree char *stops = g_strconcat("\n", name_ends, NULL);
    GString *line = g_string_truncate(input->long_line, 0);
    uint64_t start = input_offset(input);
    size_t stretch = 0; // where the last one starts in `line`
    Budget budget = {0};
    g_autoptr(GError) cause = NULL;
    input->line_ended = false;
    for (Bytes next; !input->line_ended && (next = input_peek(input, 1)).size > 0;) {
        const char *text = (const char *)next.data;
        input->buffer[input->end] = '\0';
        size_t size = strcspn(text, stops);
        bool is_stopped = size < next.size;
        if (is_stopped && !text[size])
            return fail_on_nul(input);
        // A string that doubles is there twice for a moment.
        uint64_t needed = 2 * (line->len + size);
        if (needed > budget.used && !budget_spend(&budget, needed - budget.used, &cause))
            return fail_line(input, ERROR_LIMIT, cause->message);
        g_string_append_len(line, text, size);
        g_string_truncate(line, stretch + limits_shorten(line->str + stretch, line->len - stretch,
                                                         STRETCH_BYTES));
        input->line_ended = is_stopped && text[size] == '\n';
        if (is_stopped && !input->line_ended)
            stretch = g_string_append_c(line, text[size])->len;
        input_skip(input, size + is_stopped);
        if (line->len > LIMIT_KEPT_LINE_BYTES)
            return refuse_line(input, LIMIT_KEPT_LINE_BYTES);
        if (input_offset(input) - start > LIMIT_LINE_BYTES)
            return refuse_line(input, LIMIT_LINE_BYTES);
    }
    *length = line->len;
    return input->fault ? NULL : line->str;
}

static char *take_short_line(Input *input, size_t size)
{
    char *line = (char *)input->buffer + input->start;
    if (memchr(line, '\0', size))
        return fail_on_nul(input);
    input->line_ended = input->start + size < input->end;
    input->start += size + input->line_ended;
    return line;
}

char *input_line(Input *input, const char *name_ends, size_t *length)
{
    size_t size = measure_line(input);
    if (input->start == input->end || input->fault)
        return NULL;
    input->line_number++;
    char *line = size > STRETCH_BYTES ? take_long_line(input, name_ends, &size)
                                      : take_short_line(input, size);
    if (!line)
        return NULL;
    while (size > 0 && line[size - 1] == '\r')
        size--;
    line[size] = '\0';
    *length = size;
    return line;
}

G_GNUC_PRINTF(3, 0)
static void set_fault(Input *input, ErrorCode code, const char *format, va_list arguments)
{
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    if (!input->fault)
        g_set_error(&input->fault, FLAMETEST_ERROR, code, "%s: %s", input->name, cause);
    input->at_end = true;
}

size_t input_fail(Input *input, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_fault(input, ERROR_INPUT, format, arguments);
    va_end(arguments);
    return 0;
}

size_t input_refuse(Input *input, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_fault(input, ERROR_LIMIT, format, arguments);
    va_end(arguments);
    return 0;
}

bool input_check(const Input *input, GError **error)
{
    if (input->inner && !input_check(input->inner, error))
        return false;
    if (!input->fault)
        return true;
    g_clear_error(error);
    g_propagate_error(error, g_error_copy(input->fault));
    return false;
}
