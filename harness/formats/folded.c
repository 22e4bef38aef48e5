// Folded stacks: a line "root;caller;leaf COUNT" for each.
#include "harness/formats/json.h"
#include "harness/formats/labels.h"
#include "harness/formats/readers.h"
#include "lib/input/encoding.h"

#include <string.h>

enum {
    LONGEST_THREAD_NAME = 15
};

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
    if (!encoding_is_text(head) || json_detect(head))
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

bool folded_is_certain(Bytes head)
{
    if (!encoding_is_text(head) || austin_detect(head))
        return false;
    // JSON that is cut short may end in a number.
    if ((json_detect(head) || json_detect_objects(head)) && !memchr(head.data, '\n', head.size))
        return false;
    bool has_more = head.size >= DETECTION_BYTES, has_stacks = false, has_callers = false;
    for (Bytes rest = head; rest.size > 0;) {
        g_autofree char *line = bytes_take_line(&rest);
        double count;
        if (scan_is_blank(line) || is_comment(line) || (has_more && rest.size == 0))
            continue;
        if (!find_count(line, &count))
            return false;
        has_stacks = true;
        has_callers |= strchr(line, ';') != NULL;
    }
    // A map with no stacks, and a header with no frames, end in a number too.
    return has_callers || (has_stacks && !bpftrace_detect(head) && !perf_script_detect(head));
}

// Takes py-spy's " (FILE:LINE)", " (FILE)" or " (MODULE)" off a name. Other parentheses are C++'s.
static void cut_place(char *name, Frame *frame, Module *module)
{
    static const char *const modules[] = {"*.so", "*.so.*", "[?]", NULL};
    static const char *const files[] = {"*.py", "*.pyx", "<*>", NULL};
    char *open = g_str_has_suffix(name, ")") ? g_strrstr(name, " (") : NULL;
    if (!open)
        return;
    char *place = open + strlen(" (");
    char *close = strchr(place, '\0') - 1;
    *close = '\0';
    if ((frame->line = scan_cut_line_number(place)) || scan_cut_suffix(place, ":0") ||
        scan_matches_any(place, files)) {
        frame->file = place;
    } else if (scan_matches_any(place, modules) || g_str_has_prefix(name, "0x")) {
        module->path = place;
        frame->module = module;
    } else {
        *close = ')';
        return;
    }
    *open = '\0';
}

static const Frame *parse_frame(Reader *reader, char *text)
{
    Frame written = {.function = g_strstrip(text)};
    bool is_marked = g_str_has_suffix(text, "_[k]");
    Module module = {0};
    cut_place(text, &written, &module);
    const Frame *frame = reader_frame(reader, &written);
    // Nothing but the marks themselves says that this writer makes them.
    if (is_marked)
        reader->profile->carries |= CARRIES_KERNEL_MARKS;
    return frame;
}

static bool is_start_up(const char *name)
{
    static const char *const names[] = {
        "_start*", "__libc_start_*", "libc_start_main*", "start_thread",  "start",
        "clone",   "clone3",         "__clone*",         "__GI___clone*", NULL,
    };
    return name && scan_matches_any(name, names);
}

// bcc and FlameGraph's scripts start each stack with the thread's name, and nothing marks it. That
// is what it is if every root could be one, and some stand above the C library's outermost frames.
static bool roots_are_threads(Bytes head)
{
    bool is_above_start_up = false, has_more = head.size >= DETECTION_BYTES;
    for (;;) {
        g_autofree char *line = bytes_take_line(&head);
        double count;
        if (!line)
            return is_above_start_up;
        char *stack_end = is_comment(line) ? NULL : find_count(line, &count);
        if (stack_end)
            *stack_end = '\0';
        else if (!has_more || head.size > 0 || !strchr(line, ';')) // else it goes on past the head
            continue;
        char *rest = line;
        const char *root = strsep(&rest, ";"), *second = strsep(&rest, ";");
        const char *third = strsep(&rest, ";");
        if (strlen(root) > LONGEST_THREAD_NAME || !*root || strchr("[<", root[0]) ||
            g_str_has_prefix(root, "0x") || strstr(root, "+0x") || is_start_up(root))
            return false;
        is_above_start_up |= is_start_up(second) ||
                             (g_strcmp0(second, "[unknown]") == 0 && g_strcmp0(third, "main") == 0);
    }
}

// Takes the root off `stack` if it stands for the thread.
static void take_thread(Reader *reader, char **stack, Stack *sample, bool root_is_thread)
{
    char *end = *stack + strcspn(*stack, ";"), separator = *end;
    *end = '\0';
    unsigned carries = labels_apply_thread(sample, *stack);
    if (!carries && root_is_thread) {
        sample->thread_name = *stack;
        carries = CARRIES_THREAD_NAMES;
        reader->profile->guesses_threads = true;
    }
    reader->profile->carries |= carries;
    if (carries)
        *stack = separator ? end + 1 : NULL;
    else
        *end = separator;
}

// What is left of perf script's first line looks like a name and a count, but for its padding.
static bool is_cut_perf_header(Reader *reader, const char *line)
{
    return !input_line_ended(reader->input) && reader->profile->stacks->len == 0 &&
           !reader->options.format &&
           g_regex_match_simple(
               "^[^;]*\\S( {2,}\\d+| \\d{5,}| +\\d+/\\d+)( +\\[\\d+\\])?( +[\\d.]*)?$", line,
               G_REGEX_RAW, 0);
}

static bool read_line(Reader *reader, char *line, bool root_is_thread)
{
    if (is_cut_perf_header(reader, line))
        return reader_fail(reader, "the file seems cut short in a header of perf script; if it is "
                                   "a folded stack, end the line or give the format as 'folded'");
    Stack sample = {0};
    char *stack_end = find_count(line, &sample.count);
    if (!stack_end)
        return reader_reject_line(reader, line, "a folded stack that ends in a space and a count");
    *stack_end = '\0';
    if (!reader->options.keep_thread_frames)
        take_thread(reader, &line, &sample, root_is_thread);
    for (char *name; (name = strsep(&line, ";"));) {
        bool is_last_and_empty = !line && scan_is_blank(name);
        if (!is_last_and_empty &&
            !reader_push(reader, reader_frame_of_text(reader, name, parse_frame)))
            return false;
    }
    return reader_add(reader, sample, ROOT_FIRST);
}

static bool read_lines(Reader *reader, bool root_is_thread)
{
    reader->profile->carries = CARRIES_NAMES;
    reader->name_ends = ";";
    size_t length;
    for (char *line; (line = reader_line(reader, &length));)
        if (!scan_is_blank(line) && !is_comment(line) && !read_line(reader, line, root_is_thread))
            return false;
    return true;
}

bool folded_read(Reader *reader)
{
    Bytes head = input_peek(reader->input, DETECTION_BYTES);
    head.size = MIN(head.size, DETECTION_BYTES);
    return read_lines(reader, roots_are_threads(head));
}

bool folded_read_with_threads(Reader *reader)
{
    return read_lines(reader, true);
}
