// The table of formats, and the steps that reading any of them takes.
#include "harness/formats/formats.h"
#include "harness/formats/json.h"
#include "harness/formats/naming.h"
#include "harness/formats/readers.h"
#include "harness/formats/weights.h"
#include "lib/input/compression.h"
#include "lib/input/encoding.h"
#include "lib/text.h"

#include <string.h>

typedef enum {
    NEVER_HAS_NAMES = 1 << 0,
    HAS_PLACE_FOR_LINES = 1 << 1, // in every file, whatever its writer's options
} FormatTraits;

typedef struct {
    const char *name;
    bool (*detect)(Bytes head); // NULL if it is only used when asked for
    bool (*read)(Reader *reader);
    AddressKind addresses;
    unsigned traits; // FormatTraits
} Format;

// In the order in which they are tried: the surer a test, the earlier.
static const Format formats[] = {
    {"gperftools", gperftools_detect, gperftools_read, ADDRESS_IN_MAPPING, NEVER_HAS_NAMES},
    {"nettrace", nettrace_detect, nettrace_read, ADDRESS_IN_MAPPING, 0},
    {"otlp", otlp_detect, otlp_read, ADDRESS_IN_MAPPING, HAS_PLACE_FOR_LINES},
    {"otlp-1.8", NULL, otlp_read_1_8, ADDRESS_IN_MAPPING, HAS_PLACE_FOR_LINES},
    {"otlp-1.9", NULL, otlp_read_1_8, ADDRESS_IN_MAPPING, HAS_PLACE_FOR_LINES},
    {"otlp-1.10", NULL, otlp_read_1_10, ADDRESS_IN_MAPPING, HAS_PLACE_FOR_LINES},
    {"otlp-1.11", NULL, otlp_read_1_10, ADDRESS_IN_MAPPING, HAS_PLACE_FOR_LINES},
    {"pprof", pprof_detect, pprof_read, ADDRESS_IN_MAPPING, HAS_PLACE_FOR_LINES},
    {"austin", austin_detect, austin_read, ADDRESS_IN_FILE, HAS_PLACE_FOR_LINES},
    {"gprofng", gprofng_detect, gprofng_read, ADDRESS_IN_FILE, HAS_PLACE_FOR_LINES},
    {"bpftrace", bpftrace_detect, bpftrace_read, ADDRESS_AT_RUN_TIME, 0},
    {"speedscope", speedscope_detect, speedscope_read, ADDRESS_IN_FILE, HAS_PLACE_FOR_LINES},
    {"cpuprofile", cpuprofile_detect, cpuprofile_read, ADDRESS_IN_FILE, 0},
    {"devtools-trace", devtools_trace_detect, devtools_trace_read, ADDRESS_IN_FILE, 0},
    {"firefox", firefox_detect, firefox_read, ADDRESS_FROM_SEGMENT, HAS_PLACE_FOR_LINES},
    {"perf-script", perf_script_detect, perf_script_read, ADDRESS_IN_FILE, 0},
    {"folded", folded_detect, folded_read, ADDRESS_IN_FILE, 0},
    {"folded-threads", NULL, folded_read_with_threads, ADDRESS_IN_FILE, 0},
};

#define MAGIC(text) text, sizeof(text) - 1

// Files that people hand us by mistake.
static const struct {
    const char *magic;
    size_t size;
    const char *advice;
} lookalikes[] = {
    {MAGIC("PERFILE2"),
     "this is perf's own data file; give us the output of 'perf script -i FILE'"},
    {MAGIC("\xa6\xe7\xcc\xca"),
     "this is parca-agent's offline format; convert it with padata-to-pprof"},
    {MAGIC("FLR\0"), "this is a Java Flight Recorder (JFR) file; convert it with async-profiler's "
                     "'jfrconv -o collapsed FILE profile.folded'"},
    {MAGIC("\177ELF"), "this is a program, not a profile"},
    {MAGIC("\3757zXZ"), "this is compressed with xz; only gzip and zstd can be read"},
    {MAGIC("BZh9"), "this is compressed with bzip2; only gzip and zstd can be read"},
    {MAGIC("PK\3\4"), "this is a zip archive; unpack the profile first"},
    {MAGIC("heap profile:"), "not a CPU profile, but a heap profile"},
    {MAGIC("<?xml"), "this is a picture or a page; give us the profile that it was made from"},
};

const char *const *formats_names(void)
{
    static const char *names[G_N_ELEMENTS(formats) + 1];
    static gsize is_filled;
    if (g_once_init_enter(&is_filled)) {
        for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
            names[i] = formats[i].name;
        g_once_init_leave(&is_filled, true);
    }
    return names;
}

static const Format *find_format(const char *name, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (strcmp(name, formats[i].name) == 0)
            return &formats[i];
    g_autofree char *names = g_strjoinv(", ", (char **)formats_names());
    error_input(error, "there is no format '%s'; did you mean '%s'? The formats are %s", name,
                text_nearest(name, formats_names()), names);
    return NULL;
}

static void refuse_unknown_format(Reader *reader, bool is_text)
{
    g_autoptr(GString) expected = g_string_new("a profile in a known format (");
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (formats[i].detect)
            g_string_append_printf(expected, "%s%s", i > 0 ? ", " : "", formats[i].name);
    size_t length;
    for (char *line; is_text && (line = reader_line(reader, &length));)
        if (!scan_is_blank(line) && line[0] != '#') {
            reader_fail(reader, "expected %s), but found '%.60s'", expected->str, line);
            return;
        }
    reader->offset = 0;
    reader_fail(reader, "not the start of %s)", expected->str);
}

static const Format *first_to_detect(Bytes head)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (formats[i].detect && formats[i].detect(head))
            return &formats[i];
    return NULL;
}

// The key that tells may come after a long value, and the document is read whole in any case.
static const Format *detect_json_format(Reader *reader, Bytes head)
{
    const Format *format = first_to_detect(head);
    if (!format && head.size == DETECTION_BYTES)
        format = first_to_detect(input_peek(reader->input, LIMIT_WHOLE_BYTES));
    if (format)
        return format;
    json_auto_t *document = json_read(reader, reader->input, LIMIT_WHOLE_BYTES);
    if (document)
        error_at_line(
            &reader->error, input_name(reader->input), 1,
            "this JSON is in no known format: it has no key resourceProfiles (OTLP), "
            "profiles (speedscope), nodes (V8), traceEvents (DevTools) or meta (Firefox)");
    return NULL;
}

static const Format *detect_format(Reader *reader, Bytes head)
{
    // These two start with the name of a function or a thread, which may look like anything.
    if (folded_is_certain(head))
        return find_format("folded", NULL);
    if (perf_script_is_certain(head))
        return find_format("perf-script", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(lookalikes); i++)
        if (bytes_start_with(head, lookalikes[i].magic, lookalikes[i].size)) {
            reader_fail(reader, "%s", lookalikes[i].advice);
            return NULL;
        }
    if (json_detect(head) && encoding_is_text(head))
        return detect_json_format(reader, head);
    const Format *format = first_to_detect(head);
    if (!format)
        refuse_unknown_format(reader, encoding_is_text(head));
    return format;
}

static void read_profile(Reader *reader, const Format *format)
{
    Bytes head = input_peek(reader->input, DETECTION_BYTES);
    head.size = MIN(head.size, DETECTION_BYTES);
    if (!format && !(format = detect_format(reader, head)))
        return;
    reader->profile->format = format->name;
    reader->profile->addresses = format->addresses;
    if ((head.size > 0 && !format->read(reader)) || reader->error)
        return;
    weights_settle(reader);
    reader->profile->has_place_for_lines = format->traits & HAS_PLACE_FOR_LINES;
    // With no sample to show the columns, no check may be excused for the lack of one.
    if (reader->profile->stacks->len == 0)
        reader->profile->carries = CARRIES_ALL;
    else if (reader->options.name_addresses || (format->traits & NEVER_HAS_NAMES))
        naming_apply(reader);
}

Profile *formats_read_profile_from(Input *raw, const char *path, const ReadOptions *options,
                                   GError **error)
{
    g_autoptr(Input) input = raw;
    const Format *format = NULL;
    if (options && options->format && !(format = find_format(options->format, error)))
        return NULL;
    input = encoding_normalize(compression_unwrap(input));
    g_auto(Reader) reader;
    reader_init(&reader, input, path);
    if (options)
        reader.options = *options;
    read_profile(&reader, format);
    return reader_finish(&reader, error) ? g_steal_pointer(&reader.profile) : NULL;
}

Profile *formats_read_profile_bytes(const char *name, Bytes bytes, const char *path,
                                    const ReadOptions *options, GError **error)
{
    return formats_read_profile_from(input_from_bytes(name, bytes), path, options, error);
}

Profile *formats_read_profile(const char *path, const ReadOptions *options, GError **error)
{
    Input *input = input_open(path, error);
    return input ? formats_read_profile_from(input, strcmp(path, "-") ? path : NULL, options, error)
                 : NULL;
}
