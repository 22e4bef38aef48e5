// Folded stacks: a line "root;caller;leaf COUNT" for each.
#include "harness/formats/readers.h"
#include "lib/input/encoding.h"

#include <string.h>

// Finds the count, and returns where the stack before it ends; NULL if the line has no count.
static char *find_count(char *line, double *count)
{
    char *start = line + strlen(g_strchomp(line));
    while (start > line && !g_ascii_isspace(start[-1]))
        start--;
    char *end;
    *count = g_ascii_strtod(start, &end);
    return start > line && !*end && scan_only(start, SCAN_DIGITS ".eE+-") ? start - 1 : NULL;
}

// The root may be a thread's name, which can start with anything.
static bool is_comment(char *line)
{
    double count;
    return line[0] == '#' && (line[1] == ' ' || !strchr(line, ';') || !find_count(line, &count));
}

bool folded_detect(Bytes head)
{
    if (!encoding_is_text(head))
        return false;
    bool has_more = head.size >= DETECTION_BYTES;
    for (;;) {
        g_autofree char *line = bytes_take_line(&head);
        double count;
        if (!line)
            return true;
        if (scan_is_blank(line) || is_comment(line))
            continue;
        return find_count(line, &count) || strchr(line, ';') || (has_more && head.size == 0);
    }
}

static const Frame *parse_frame(Reader *reader, char *text)
{
    const Frame *frame = reader_frame(reader, &(Frame){.function = g_strstrip(text)});
    // Nothing but the marks themselves says that this writer makes them.
    if (frame && frame->function && (frame->flags & FRAME_KERNEL))
        reader->profile->carries |= CARRIES_KERNEL_MARKS;
    return frame;
}

static bool read_line(Reader *reader, char *line)
{
    Stack sample = {0};
    char *stack_end = find_count(line, &sample.count);
    if (!stack_end)
        return reader_reject_line(reader, line, "a folded stack that ends in a space and a count");
    *stack_end = '\0';
    for (char *name; (name = strsep(&line, ";"));) {
        bool is_last_and_empty = !line && scan_is_blank(name);
        if (!is_last_and_empty &&
            !reader_push(reader, reader_frame_of_text(reader, name, parse_frame)))
            return false;
    }
    return reader_add(reader, sample, ROOT_FIRST);
}

bool folded_read(Reader *reader)
{
    reader->profile->carries = CARRIES_NAMES;
    size_t length;
    for (char *line; (line = reader_line(reader, &length));)
        if (!scan_is_blank(line) && !is_comment(line) && !read_line(reader, line))
            return false;
    return true;
}
