// What `gprofng display text -experiment_list -dprofile` prints: a table of the experiments, which
// are one for each process, and then each experiment's samples with their stacks, the root first.
#include "harness/formats/readers.h"

#include <stdlib.h>
#include <string.h>

#define LIST_HEADING "ID Sel"
#define SAMPLES_HEADING "Total Clock Profiling Packets:"
#define NO_SAMPLES_HEADING "No Clock Profiling Packets"

enum {
    EXPERIMENT_BYTES = 128
};

typedef struct {
    Reader *reader;
    GHashTable *pids; // by the name of an experiment
    int32_t pid;      // of the experiment that is being read
    uint64_t samples_left;
} Dump;

static bool is_heading(const char *line)
{
    return g_str_has_prefix(line, LIST_HEADING) || g_str_has_prefix(line, SAMPLES_HEADING) ||
           g_str_has_prefix(line, NO_SAMPLES_HEADING);
}

bool gprofng_detect(Bytes head)
{
    for (;;) {
        g_autofree char *line = bytes_take_line(&head);
        if (!line || !scan_is_blank(line))
            return line && is_heading(line) && strstr(line, "Experiment");
    }
}

// The number after `label` in the line.
static bool find_number(const char *line, const char *label, uint64_t *number)
{
    const char *start = strstr(line, label);
    char *end = NULL;
    if (start)
        *number = g_ascii_strtoull(start += strlen(label), &end, 10);
    return start && end > start;
}

// Cuts `text` at the last `mark`, and returns what followed that; NULL if there is none.
static char *cut_at_last(char *text, const char *mark)
{
    char *at = g_strrstr(text, mark);
    if (at)
        *at = '\0';
    return at ? at + strlen(mark) : NULL;
}

// `, line 5 in "a.c"`, with `alternate source context` before a file that is not the unit's own.
// In inlined code that file is unreliable, and `<-- NAME b.h:7` follows with the code's own place.
static void parse_place(char *place, Frame *frame)
{
    char *inlined = cut_at_last(place, "\" <-- ");
    char *quote = strchr(place, '"');
    uint64_t line;
    if (inlined) {
        char *space = strrchr(g_strchomp(inlined), ' ');
        char *file = space ? space + 1 : inlined;
        frame->line = scan_cut_line_number(file);
        frame->file = frame->line ? file : NULL;
    } else if (quote && scan_cut_suffix(quote + 1, "\"") && find_number(place, ", line ", &line) &&
               line <= UINT32_MAX) {
        frame->file = quote + 1;
        frame->line = line;
    }
}

// `NAME + 0x1F` and its place. A NAME that is unknown is `<static>@0x1130 (<libc.so.6>)`, and one
// that two files share is followed by the file too.
static const Frame *parse_frame(Reader *reader, char *text)
{
    static const char *const marks[] = {"<Truncated-stack>", "<Stack-unwind-failed>", NULL};
    Frame frame = {.function = text};
    char *place = cut_at_last(text, " + 0x");
    if (place)
        parse_place(place, &frame);
    Module module = {0};
    if (g_str_has_suffix(text, ">)") && (place = cut_at_last(text, " (<"))) {
        scan_cut_suffix(place, ">)");
        module.path = place;
        frame.module = &module;
    }
    if (g_str_has_prefix(text, "<static>@") || strcmp(text, "<Unknown>") == 0)
        frame.function = NULL;
    frame.flags = g_strv_contains(marks, text) ? FRAME_ERROR : 0;
    return reader_frame(reader, &frame);
}

static char *line_of_sample(Reader *reader)
{
    size_t length;
    char *line = reader_line(reader, &length);
    if (!line)
        reader_fail(reader, "the file is cut short in a sample");
    return line;
}

static bool read_sample(Dump *dump, char *line)
{
    Reader *reader = dump->reader;
    uint64_t depth, ticks;
    if (!find_number(line, "frames = ", &depth) || dump->samples_left-- == 0)
        return reader_reject_line(reader, line, "one of the samples that the heading announced");
    if (!(line = line_of_sample(reader)))
        return false;
    if (!find_number(line, "nticks = ", &ticks))
        return reader_reject_line(reader, line, "a sample's number of ticks");
    for (; depth > 0; depth--) {
        if (!(line = line_of_sample(reader)))
            return false;
        // The address in brackets is one in gprofng's own memory.
        if (!g_str_has_suffix(g_strchomp(line), "]") || !cut_at_last(line, " [0x"))
            return reader_reject_line(reader, line, "a frame");
        if (!reader_push(reader, reader_frame_of_text(reader, g_strchug(line), parse_frame)))
            return false;
    }
    return reader_add(reader, (Stack){.pid = dump->pid, .count = ticks}, ROOT_FIRST);
}

static bool check_samples_complete(Dump *dump)
{
    return dump->samples_left == 0 ||
           reader_fail(dump->reader, "the file is cut short: an experiment lacks samples");
}

static bool start_experiment(Dump *dump, char *line)
{
    char *name = strstr(line, "Experiment:");
    if (!check_samples_complete(dump))
        return false;
    if (!name || !find_number(line, SAMPLES_HEADING, &dump->samples_left))
        return reader_reject_line(dump->reader, line, "a number of samples and an experiment");
    name = g_strstrip(name + strlen("Experiment:"));
    dump->pid = GPOINTER_TO_INT(g_hash_table_lookup(dump->pids, name));
    return true;
}

// A row of the table is "ID yes|no PID NAME".
static bool read_experiment(Dump *dump, char *line)
{
    char *rest = line, *pid = NULL;
    for (int column = 0; column < 3; column++) {
        pid = rest + strspn(rest, SCAN_BLANKS);
        rest = pid + strcspn(pid, SCAN_BLANKS);
    }
    if (scan_id(pid) == 0 || scan_is_blank(rest))
        return reader_reject_line(dump->reader, line, "an experiment or a sample of gprofng");
    if (!reader_spend(dump->reader, EXPERIMENT_BYTES + strlen(rest)))
        return false;
    g_hash_table_insert(dump->pids, g_strstrip(g_strdup(rest)), GINT_TO_POINTER(scan_id(pid)));
    dump->reader->profile->carries |= CARRIES_PIDS;
    return true;
}

static bool read_line(Dump *dump, char *line)
{
    if (line[0] == '#')
        return read_sample(dump, line);
    if (g_str_has_prefix(line, SAMPLES_HEADING))
        return start_experiment(dump, line);
    return scan_is_blank(line) || is_heading(line) || scan_only(line, "= ") ||
           read_experiment(dump, line);
}

bool gprofng_read(Reader *reader)
{
    g_autoptr(GHashTable) pids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Dump dump = {.reader = reader, .pids = pids};
    reader->profile->carries = CARRIES_NAMES;
    size_t length;
    for (char *line; (line = reader_line(reader, &length));)
        if (!read_line(&dump, line))
            return false;
    return check_samples_complete(&dump);
}
