// The output of `perf script` and of simpleperf's report_sample: for each sample a header line,
// then its frames from the leaf up, a line each, then a blank line.
#include "harness/formats/frame_line.h"
#include "harness/formats/json.h"
#include "harness/formats/measures.h"
#include "harness/formats/perf_header.h"
#include "harness/formats/readers.h"
#include "lib/input/encoding.h"

#include <string.h>

// The columns that cannot be mistaken, so that all samples of a file must agree on them.
#define SURE_COLUMNS (PERF_TIME | PERF_EVENT)

enum {
    LONGEST_THREAD_NAME = 15
};

typedef enum {
    BETWEEN_SAMPLES,
    AFTER_HEADER,
    IN_CHAIN,
} State;

typedef struct {
    Reader *reader;
    State state;
    PerfHeader header; // of the open sample
    bool has_samples, has_chains, has_frames, has_varying_period;
    unsigned first_columns;
    const char *family; // of the events that count: the first that samples running code
    char last_event[sizeof(PerfHeader){0}.event];
    const char *last_family;
} PerfScript;

// Cuts off the registers and the instruction, which follow the frames.
static void cut_trailing_columns(char *line)
{
    static const char *const starts[] = {" ABI:", " ilen: ", " insn: "};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        char *start = strstr(line, starts[i]);
        if (start)
            *start = '\0';
    }
}

// The end of the address that an indented line starts with, or NULL.
static const char *after_address(const char *line)
{
    uint64_t address;
    size_t indent = strspn(line, SCAN_BLANKS);
    const char *end = indent > 0 ? scan_hex(line + indent, &address) : NULL;
    return end && (!*end || g_ascii_isspace(*end)) ? end : NULL;
}

static bool is_tabbed_frame(const char *line)
{
    const char *end = after_address(line);
    return end && (line[0] == '\t' || *end == '\t');
}

// A call chain whose tabs were turned into spaces.
static bool is_spaced_frame(const char *line, const PerfHeader *header)
{
    if (!after_address(line) || (header->columns & SURE_COLUMNS))
        return false;
    return header->columns & PERF_FRAME ? header->columns == PERF_FRAME
                                        : g_str_has_suffix(line, ")");
}

// A call chain that has lost its indentation.
static bool is_unindented_frame(const PerfScript *script, const char *line,
                                const PerfHeader *header)
{
    uint64_t address;
    const char *end = scan_hex(line, &address);
    if (!end || (*end && *end != ' ') || (header->columns & SURE_COLUMNS))
        return false;
    return (script->first_columns & SURE_COLUMNS) || g_str_has_suffix(line, ")");
}

// A folded line ends in a digit too, but is not padded.
static bool is_header(char *line)
{
    PerfHeader header;
    perf_header_parse(line, &header);
    if ((header.columns & PERF_RECORD) || ((header.columns & PERF_TIME) && !strchr(line, ';')))
        return true;
    bool is_padded = line[0] == ' ' || header.columns == PERF_TID;
    if (is_padded && g_str_has_suffix(line, " ") && (header.columns & PERF_TID))
        return true;
    size_t length = strlen(g_strchomp(line));
    if (length == 0 || (!is_padded && g_ascii_isdigit(line[length - 1])))
        return false;
    return (header.columns & PERF_FRAME) ||
           ((header.columns & PERF_EVENT) && measures_perf_event(header.event));
}

bool perf_script_detect(Bytes head)
{
    for (int seen = encoding_is_text(head) && !json_detect(head) ? 0 : 2; seen < 2;) {
        g_autofree char *line = bytes_take_line(&head);
        if (!line)
            break;
        if (scan_is_blank(line) || g_str_has_prefix(line, "# ") || strcmp(line, "#") == 0)
            continue;
        if (is_tabbed_frame(line) || is_header(line))
            return true;
        seen++;
    }
    return false;
}

bool perf_script_is_certain(Bytes head)
{
    for (Bytes rest = head; rest.size > 0 && encoding_is_text(head);) {
        g_autofree char *line = bytes_take_line(&rest);
        if (scan_is_blank(line) || g_str_has_prefix(line, "# ") || strcmp(line, "#") == 0)
            continue;
        PerfHeader header;
        perf_header_parse(line, &header);
        if (strlen(header.comm) > LONGEST_THREAD_NAME)
            return false;
        if ((header.columns & PERF_TIME) && (header.columns & (PERF_TID | PERF_EVENT)))
            return true;
        // bpftrace prints frames the same way, after "@[" and perhaps some keys.
        g_autofree char *next = bytes_take_line(&rest);
        return next && is_tabbed_frame(next) && !g_str_has_suffix(line, "[") &&
               !g_str_has_suffix(g_strchomp(line), ",");
    }
    return false;
}

static const Frame *parse_frame(Reader *reader, char *text)
{
    Frame frame = {0};
    char *symbol = (char *)scan_hex(text, &frame.address);
    char *path = frame_line_cut_module(g_strstrip(symbol));
    char *offset = path ? g_strrstr(path, "+0x") : NULL; // the dsoff column
    if (offset && scan_only(offset + strlen("+0x"), SCAN_HEX_DIGITS))
        *offset = '\0';
    Module module = {.path = path};
    frame_line_set_module(reader, &frame, &module);
    if (*symbol) {
        frame.function = symbol;
        reader->profile->carries |= CARRIES_NAMES;
    }
    return reader_frame(reader, &frame);
}

// Whether a last line with no line end has the columns that the frames before it had.
static bool is_whole_frame(const Profile *profile, char *text)
{
    g_strchomp(text);
    if (profile->carries & CARRIES_MODULES)
        return g_str_has_suffix(text, ")") && strstr(text, " (");
    return !(profile->carries & CARRIES_NAMES) || strpbrk(text, SCAN_BLANKS);
}

static bool push_frame(PerfScript *script, char *text)
{
    Reader *reader = script->reader;
    text += strspn(text, SCAN_BLANKS);
    if (!input_line_ended(reader->input) && !is_whole_frame(reader->profile, text))
        return reader_reject_line(reader, text, "a frame like those before it");
    script->has_frames = true;
    return reader_push(reader, reader_frame_of_text(reader, text, parse_frame));
}

// "  file.c:12", or "  file.c:12 (inlined)", about the frame on the line before.
static bool add_source_line(Reader *reader, char *text)
{
    const Frame **last = (const Frame **)&reader->frames->pdata[reader->frames->len - 1];
    Frame frame = **last;
    if (scan_cut_suffix(g_strstrip(text), " (inlined)"))
        frame.flags |= FRAME_INLINED;
    frame.line = scan_cut_line_number(text);
    if (frame.line > 0)
        frame.file = text;
    const Frame *with_line = reader_frame(reader, &frame);
    *last = with_line ? with_line : *last;
    return with_line != NULL;
}

// Some versions of perf print their end marker above a whole stack too.
static void drop_needless_end_marker(GPtrArray *frames)
{
    static const char *const entries[] = {"_start", "clone", "clone3", "__clone", "__clone3", NULL};
    if (frames->len < 2)
        return;
    const Frame *root = frames->pdata[frames->len - 1], *next = frames->pdata[frames->len - 2];
    if ((root->flags & FRAME_ERROR) && !root->function && next->function &&
        g_strv_contains(entries, next->function))
        g_ptr_array_set_size(frames, frames->len - 1);
}

// A file may mix events. Those of one family count, so that no CPU time counts twice.
static bool event_counts(PerfScript *script)
{
    if (!(script->header.columns & PERF_EVENT))
        return true;
    if (strcmp(script->header.event, script->last_event) != 0) {
        g_strlcpy(script->last_event, script->header.event, sizeof script->last_event);
        script->last_family = measures_perf_event(script->last_event);
    }
    if (!script->family)
        script->family = script->last_family;
    return script->family && script->family == script->last_family;
}

static void note_period(PerfScript *script)
{
    Profile *profile = script->reader->profile;
    bool is_clock = script->family && g_str_has_suffix(script->family, "-clock");
    uint64_t period_ns = is_clock ? script->header.period : 0;
    profile->timing.carries_period |= is_clock && (script->header.columns & PERF_PERIOD);
    script->has_varying_period |= profile->samples > 0 && period_ns != profile->period_ns;
    profile->period_ns = script->has_varying_period ? 0 : period_ns;
}

static bool end_sample(PerfScript *script)
{
    if (script->state == BETWEEN_SAMPLES)
        return true;
    script->state = BETWEEN_SAMPLES;
    Reader *reader = script->reader;
    const PerfHeader *header = &script->header;
    Stack sample = {.pid = header->pid, .tid = header->tid};
    if (event_counts(script)) {
        sample.count = 1;
        sample.thread_name = header->columns & PERF_COMM ? header->comm : NULL;
        reader->profile->carries |= (header->columns & PERF_COMM ? CARRIES_THREAD_NAMES : 0) |
                                    (header->columns & PERF_PID ? CARRIES_PIDS : 0) |
                                    (header->columns & PERF_TID ? CARRIES_TIDS : 0);
        note_period(script);
        reader->profile->timing.carries_times |= (header->columns & PERF_TIME) != 0;
        if (header->columns & PERF_TIME)
            timestamps_add(&sample.timestamps, header->time_ns);
        drop_needless_end_marker(reader->frames);
        frame_line_complete_inlined(reader);
        frame_line_unmark_false_kernel(reader);
    }
    return reader_add(reader, sample, LEAF_FIRST);
}

// Events differ in their columns, so only what cannot be perf's doing is refused.
static bool fits_first_sample(const PerfScript *script, unsigned columns)
{
    unsigned first = script->first_columns, lost = first & ~columns;
    if (!(first & SURE_COLUMNS))
        return !(lost & (PERF_TID | PERF_FRAME)) && !(columns & ~first & PERF_COMM);
    return !(lost & SURE_COLUMNS) &&
           !((lost & PERF_FRAME) && !input_line_ended(script->reader->input));
}

static bool begin_sample(PerfScript *script, char *line, const PerfHeader *header)
{
    if (!script->has_samples)
        script->first_columns = header->columns;
    script->has_samples = true;
    if (!fits_first_sample(script, header->columns))
        return reader_reject_line(script->reader, line, "a sample of perf script like the first");
    if (!end_sample(script))
        return false;
    script->header = *header;
    script->state = AFTER_HEADER;
    return !(header->columns & PERF_FRAME) || !event_counts(script) ||
           push_frame(script, line + header->frame_start);
}

static bool read_chain_frame(PerfScript *script, char *line)
{
    if (script->state == BETWEEN_SAMPLES && !begin_sample(script, line, &(PerfHeader){0}))
        return false;
    // What looked like a frame in the header was the addr column.
    if (script->state == AFTER_HEADER)
        g_ptr_array_set_size(script->reader->frames, 0);
    script->state = IN_CHAIN;
    script->has_chains = true;
    return push_frame(script, line);
}

static bool read_other_line(PerfScript *script, char *line)
{
    PerfHeader header;
    perf_header_parse(line, &header);
    bool is_sure = header.columns & (SURE_COLUMNS | PERF_FRAME);
    bool is_like_first = script->has_samples && header.columns == script->first_columns;
    bool expects_chain = script->state != BETWEEN_SAMPLES && !(script->header.columns & PERF_FRAME);

    if (header.columns & PERF_RECORD)
        return end_sample(script);
    if (line[0] == '#' && !(header.columns & PERF_TIME) && (line[1] == ' ' || !is_like_first))
        return true;
    if (expects_chain &&
        (is_spaced_frame(line, &header) || is_unindented_frame(script, line, &header)))
        return read_chain_frame(script, line);
    if (!is_sure && script->reader->frames->len > 0 && strspn(line, " ") == 2 &&
        (header.columns & PERF_COMM))
        return add_source_line(script->reader, line);
    // Further columns, such as a page size, take the place of the blank line.
    if (script->state == IN_CHAIN && line[0] == ' ' && !(header.columns & SURE_COLUMNS) &&
        (script->first_columns & SURE_COLUMNS))
        return end_sample(script);
    // The srccode column, and the indented details of a PERF_RECORD_ event.
    if (!is_sure && !is_like_first && (line[0] == '|' || g_str_has_prefix(line, "\t\t")))
        return true;
    return begin_sample(script, line, &header);
}

static bool read_line(PerfScript *script, char *line)
{
    if (is_tabbed_frame(line))
        return read_chain_frame(script, line);
    if (line[0] == '\t' && !input_line_ended(script->reader->input))
        return reader_reject_line(script->reader, line, "a frame");
    cut_trailing_columns(line);
    if (!scan_is_blank(line))
        return read_other_line(script, line);
    return end_sample(script);
}

bool perf_script_read(Reader *reader)
{
    PerfScript script = {.reader = reader};
    size_t length;
    bool ends_in_line_end = true;
    for (char *line; (line = reader_line(reader, &length));) {
        ends_in_line_end = input_line_ended(reader->input);
        if (!read_line(&script, line))
            return false;
    }
    if (script.state != BETWEEN_SAMPLES)
        event_counts(&script);
    if (*script.last_event && !script.family)
        return reader_fail(reader, "not a CPU profile: its samples are of the event '%s'",
                           script.last_event);
    bool ends_in_first_header = script.state == AFTER_HEADER && !ends_in_line_end &&
                                reader->profile->stacks->len == 0 &&
                                !(reader->profile->carries & CARRIES_MODULES);
    if (ends_in_first_header)
        return reader_fail(reader, "the file is cut short in the header of its first sample");
    if (script.has_chains && script.state == AFTER_HEADER)
        return reader_fail(reader, "the file is cut short after the header of a sample");
    if (!script.has_frames && script.first_columns == PERF_COMM)
        return reader_fail(reader, "no line up to here is a sample of perf script");
    if (!end_sample(&script))
        return false;
    reader->profile->carries |= CARRIES_KERNEL_MARKS;
    // Frames that are all missing are the profiler's failure, and say nothing about the columns.
    if (!script.has_frames)
        reader->profile->carries |= CARRIES_NAMES | CARRIES_MODULES;
    return true;
}
