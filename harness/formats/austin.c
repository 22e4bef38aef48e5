// Austin's text: a header of "# key: value", then a line for each sample that looks like a folded
// stack, "P7;T7;app.py:main:3 10050", but ends in microseconds.
#include "harness/formats/readers.h"
#include "harness/formats/weights.h"

#include <string.h>

enum {
    MICROSECOND_NS = 1000
};

bool austin_detect(Bytes head)
{
    for (;;) {
        g_autofree char *line = bytes_take_line(&head);
        if (!line || (line[0] != '#' && !scan_is_blank(line)))
            return false;
        if (g_str_has_prefix(line, "# austin: "))
            return true;
    }
}

static bool read_header_line(Reader *reader, char *line)
{
    char *value = strchr(line, ':');
    if (!value)
        return true;
    *value = '\0';
    value = g_strstrip(value + 1);
    if (strcmp(line, "# interval") == 0)
        weights_state_period(reader, (uint64_t)scan_id(value) * MICROSECOND_NS, true);
    if (strcmp(line, "# mode") != 0)
        return true;
    reader->profile->timing.is_of_wall_clock = strcmp(value, "wall") == 0;
    return reader->profile->timing.is_of_wall_clock || strcmp(value, "cpu") == 0 ||
           reader_fail(reader, "not a CPU profile: Austin's mode is '%.40s', not cpu or wall",
                       value);
}

// "FILE:FUNCTION:LINE", where a native function may hold "::"; or a mark, such as ":GC:".
static const Frame *parse_frame(Reader *reader, char *text)
{
    if (strcmp(text, ":INVALID:") == 0)
        return reader_frame(reader, &(Frame){.function = text, .flags = FRAME_ERROR});
    Frame frame = {.line = scan_cut_line_number(text), .function = text};
    char *colon = strchr(text, ':');
    if (colon && colon > text) {
        *colon = '\0';
        frame.function = colon + 1;
        frame.file = text;
        frame.flags = strcmp(text, "kernel") == 0 ? FRAME_KERNEL : 0;
    }
    return reader_frame(reader, &frame);
}

// The thread's id is left out: by version and platform it is the kernel's or the interpreter's.
static bool read_sample(Reader *reader, char *line)
{
    char *time = g_strchomp(line) + strlen(line);
    while (time > line && g_ascii_isdigit(time[-1]))
        time--;
    if (line[0] != 'P' || !strstr(line, ";T") || !*time || !g_ascii_isspace(time[-1]))
        return reader_reject_line(reader, line,
                                  "a sample of Austin, 'PID;TID;FRAMES MICROSECONDS'");
    time[-1] = '\0';
    Stack sample = {.pid = scan_id(strsep(&line, ";") + 1)};
    weights_set_time(reader, &sample, g_ascii_strtod(time, NULL) * MICROSECOND_NS);
    strsep(&line, ";");
    for (char *text; (text = strsep(&line, ";"));)
        if (!reader_push(reader, reader_frame_of_text(reader, g_strstrip(text), parse_frame)))
            return false;
    return reader_add(reader, sample, ROOT_FIRST);
}

bool austin_read(Reader *reader)
{
    reader->profile->carries = CARRIES_NAMES | CARRIES_PIDS;
    reader->name_ends = ";";
    size_t length;
    for (char *line; (line = reader_line(reader, &length));)
        if (!scan_is_blank(line) &&
            !(line[0] == '#' ? read_header_line : read_sample)(reader, line))
            return false;
    return true;
}
