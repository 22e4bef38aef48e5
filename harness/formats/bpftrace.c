// The maps that bpftrace prints: "@name[KEY, KEY]: COUNT", where a key that is a stack takes a
// line for each frame. Keys have no names, so a script labels them with strings of its own:
//
//     @["pid", pid, "tid", tid, "comm", comm, kstack(perf), ustack(perf)] = count();
#include "harness/formats/bpftrace_json.h"
#include "harness/formats/frame_line.h"
#include "harness/formats/json.h"
#include "harness/formats/labels.h"
#include "harness/formats/readers.h"
#include "lib/input/encoding.h"

#include <string.h>

#define NAME_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z SCAN_DIGITS "_"

enum {
    SHORTEST_ADDRESS_DIGITS = 6,
    SHORTEST_BUILD_ID_DIGITS = 16,
    MAP_BYTES = 1 << 16,
};

// Of several maps only one counts, or a sample would count twice: the first of the best kind.
typedef enum {
    HAS_NO_STACKS,
    HAS_EMPTY_STACKS,
    HAS_KERNEL_STACKS,
    HAS_USER_STACKS,
} MapKind;

typedef struct {
    Profile *profile;
    MapKind kind;
} Map;

typedef struct {
    Reader *reader;
    GPtrArray *maps;          // of Map
    GHashTable *maps_by_name; // borrows them
    Map *map;                 // of the last entry
    bool in_entry, is_recognized;
    const char *separator; // of keys

    // The entry that is open.
    Stack sample;
    GString *comm;
    GPtrArray *kernel_frames, *user_frames;
} Bpftrace;

static void map_free(void *data)
{
    profile_free(((Map *)data)->profile);
    g_free(data);
}

static void bpftrace_clear(Bpftrace *state)
{
    g_hash_table_unref(state->maps_by_name);
    g_ptr_array_unref(state->maps);
    g_string_free(state->comm, true);
    g_ptr_array_unref(state->kernel_frames);
    g_ptr_array_unref(state->user_frames);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Bpftrace, bpftrace_clear)

static bool is_banner(const char *line)
{
    return g_str_has_prefix(line, "Attach") &&
           g_regex_match_simple("^Attach(ing|ed) \\d+ probes?[.\\s]*$", line, G_REGEX_RAW, 0);
}

// The "[" or ": " after the name of a map, if the line starts with one.
static char *after_map_name(char *line)
{
    char *end = line[0] == '@' ? line + 1 + strspn(line + 1, NAME_CHARACTERS) : NULL;
    return end && (*end == '[' || g_str_has_prefix(end, ": ")) ? end : NULL;
}

bool bpftrace_detect(Bytes head)
{
    if (json_detect(head))
        return bpftrace_json_detect(head);
    for (bool is_text = encoding_is_text(head); is_text;) {
        g_autofree char *line = bytes_take_line(&head);
        if (!line)
            break;
        if (is_banner(line) || after_map_name(line))
            return true;
    }
    return false;
}

static void cut_source_line(char *symbol, Frame *frame)
{
    char *at = strrchr(symbol, '@');
    if (at && (frame->line = scan_cut_line_number(at))) {
        *at = '\0';
        frame->file = at + 1;
    }
}

// "BUILD_ID 0xOFFSET", or NULL with no error.
static const Frame *parse_build_id_frame(Reader *reader, char *text)
{
    size_t digits = strspn(text, SCAN_HEX_DIGITS);
    Frame frame = {0};
    if (digits < SHORTEST_BUILD_ID_DIGITS || !g_str_has_prefix(text + digits, " 0x"))
        return NULL;
    const char *end = scan_hex(text + digits + 1, &frame.address);
    if (!end || *end)
        return NULL;
    text[digits] = '\0';
    frame.module = &(Module){.path = "", .build_id = text};
    reader->profile->addresses = ADDRESS_IN_FILE;
    return reader_frame(reader, &frame);
}

// "[ADDRESS ]NAME+DECIMAL[@FILE:LINE][ (MODULE)]", or only an address.
static const Frame *parse_frame(Reader *reader, char *text)
{
    const Frame *by_build_id = parse_build_id_frame(reader, text);
    if (by_build_id || reader->error)
        return by_build_id;
    Frame frame = {0};
    Module module = {0};
    uint64_t address;
    char *end = (char *)scan_hex(text, &address);
    if (end && !*end && text[1] != 'x' && strpbrk(text, SCAN_DIGITS))
        return reader_frame(reader, &(Frame){.address = address});
    if (end && *end == ' ' && (end - text >= SHORTEST_ADDRESS_DIGITS || strchr(end, '('))) {
        frame.address = address;
        text = end + 1;
        module.path = frame_line_cut_module(text);
    }
    if (g_str_has_prefix(text, "[inlined] ")) {
        text += strlen("[inlined] ");
        frame.flags = FRAME_INLINED;
    }
    frame_line_set_module(reader, &frame, &module);
    cut_source_line(text, &frame);
    char *plus = strrchr(text, '+');
    if (plus && scan_only(plus + 1, SCAN_DIGITS))
        *plus = '\0';
    frame.function = text;
    reader->profile->carries |= CARRIES_NAMES;
    return reader_frame(reader, &frame);
}

// Without addresses, only the way into the kernel gives its stack away.
static bool is_kernel_stack(const GPtrArray *frames)
{
    static const char *const entries[] = {
        "entry_SYS*",
        "entry_INT80*",
        "asm_*",
        "ret_from_fork*",
        "el0*",
        "common_startup_64",
        "secondary_start*",
        "__primary_switched",
        "__secondary_switched",
        NULL,
    };
    const Frame *leaf = frames->pdata[0], *root = frames->pdata[frames->len - 1];
    return (leaf->flags & FRAME_KERNEL) ||
           (leaf->address == 0 && root->function && scan_matches_any(root->function, entries));
}

static void move_as_kernel(Bpftrace *state, GPtrArray *frames)
{
    Reader *reader = state->reader;
    for (guint i = 0; i < frames->len; i++) {
        Frame frame = *(const Frame *)frames->pdata[i];
        frame.flags |= FRAME_KERNEL;
        g_ptr_array_add(state->kernel_frames, (gpointer)profile_frame(reader->profile, &frame));
    }
    g_ptr_array_set_size(frames, 0);
}

static bool end_stack(Bpftrace *state)
{
    Reader *reader = state->reader;
    if (reader->frames->len == 0)
        return true;
    if (state->kernel_frames->len > 0 && state->user_frames->len > 0)
        return reader_fail(reader, "the key has more than a kernel stack and a user stack");
    frame_line_complete_inlined(reader);
    if (is_kernel_stack(reader->frames)) {
        move_as_kernel(state, reader->frames);
        return true;
    }
    // If nothing tells two stacks apart, the kernel's is the first, as in bpftrace's own tools.
    move_as_kernel(state, state->user_frames);
    frame_line_unmark_false_kernel(reader);
    g_ptr_array_extend(state->user_frames, reader->frames, NULL, NULL);
    g_ptr_array_set_size(reader->frames, 0);
    return true;
}

static unsigned meaning_of(const char *key)
{
    return labels_apply(&(Stack){0}, key, NULL, 0);
}

static char *take_key(const Bpftrace *state, char **keys)
{
    char *key = *keys, *separator = key ? strstr(key, state->separator) : NULL;
    *keys = separator ? separator + strlen(state->separator) : NULL;
    if (separator)
        *separator = '\0';
    return key;
}

// The keys on one line. A thread's name may hold a comma, so it runs up to the next label.
static void read_keys(Bpftrace *state, char *keys)
{
    bool in_comm = false;
    if (g_str_has_suffix(keys, ","))
        keys[strlen(keys) - 1] = '\0';
    for (char *key; (key = take_key(state, &keys));) {
        unsigned meaning = keys ? meaning_of(key) : 0;
        if (!*key)
            state->map->kind = MAX(state->map->kind, HAS_EMPTY_STACKS);
        if (meaning == CARRIES_THREAD_NAMES)
            g_string_assign(state->comm, take_key(state, &keys));
        else if (meaning)
            labels_apply(&state->sample, key, take_key(state, &keys), 0);
        else if (in_comm && *key)
            g_string_append_printf(state->comm, "%s%s", state->separator, key);
        in_comm = meaning ? meaning == CARRIES_THREAD_NAMES : in_comm && *key;
        state->reader->profile->carries |= meaning;
    }
}

static bool end_entry(Bpftrace *state, const char *value)
{
    Reader *reader = state->reader;
    GPtrArray *kernel = state->kernel_frames, *user = state->user_frames;
    state->in_entry = false;
    // Anything else is a histogram or a table of statistics.
    if (scan_only(value, SCAN_DIGITS)) {
        state->sample.count = g_ascii_strtod(value, NULL);
        MapKind kind = user->len ? HAS_USER_STACKS : kernel->len ? HAS_KERNEL_STACKS : 0;
        state->map->kind = MAX(state->map->kind, kind);
    } else if (!input_line_ended(reader->input)) {
        return reader_reject_line(reader, value, "a count");
    }
    state->sample.thread_name = state->comm->len > 0 ? state->comm->str : NULL;
    return reader_push_all(reader, (const Frame **)kernel->pdata, kernel->len) &&
           reader_push_all(reader, (const Frame **)user->pdata, user->len) &&
           reader_add(reader, state->sample, LEAF_FIRST);
}

// A line of an entry that is no frame: it has keys, and maybe the entry's end.
static bool read_key_line(Bpftrace *state, char *text)
{
    char *end = g_strrstr(text, "]:");
    const char *value = end ? g_strstrip(end + 2) : NULL;
    if (value && *value && !g_ascii_isdigit(*value) && !g_str_has_prefix(value, "count"))
        value = NULL;
    if (value)
        *end = '\0';
    if (!end_stack(state))
        return false;
    read_keys(state, text);
    return !value || end_entry(state, value);
}

// Each map has a profile of its own, which the reader borrows while that map's entries last.
static bool select_map(Bpftrace *state, const char *name)
{
    Reader *reader = state->reader;
    Map *map = g_hash_table_lookup(state->maps_by_name, name);
    if (!map) {
        if (!reader_spend(reader, MAP_BYTES + strlen(name)))
            return false;
        map = g_new0(Map, 1);
        map->profile = profile_new();
        map->profile->format = reader->profile->format;
        map->profile->addresses = ADDRESS_AT_RUN_TIME;
        g_ptr_array_add(state->maps, map);
        g_hash_table_insert(state->maps_by_name, g_strdup(name), map);
    }
    if (map != state->map)
        g_hash_table_remove_all(reader->frames_by_text);
    state->map = map;
    reader->profile = map->profile;
    return true;
}

static bool read_line(Bpftrace *state, char *line)
{
    Reader *reader = state->reader;
    char *keys = after_map_name(line);
    if (state->in_entry) {
        if (keys)
            return reader_reject_line(reader, line, "the end of the entry before, ']: COUNT'");
        if (line[0] == ',' || line[0] == ']')
            return read_key_line(state, line);
        return scan_is_blank(line) ||
               reader_push(reader, reader_frame_of_text(reader, g_strstrip(line), parse_frame));
    }
    // A script may print anything beside its maps.
    state->is_recognized |= keys || is_banner(line);
    if (!keys)
        return line[0] != '@' || input_line_ended(reader->input) ||
               reader_reject_line(reader, line, "a map");
    state->in_entry = *keys == '[';
    *keys = '\0';
    state->sample = (Stack){0};
    g_string_truncate(state->comm, 0);
    g_ptr_array_set_size(state->kernel_frames, 0);
    g_ptr_array_set_size(state->user_frames, 0);
    return select_map(state, line) && (!state->in_entry || read_key_line(state, keys + 1));
}

static bool read_json_line(Bpftrace *state, const char *line)
{
    state->is_recognized = true;
    g_autoptr(GString) text = bpftrace_json_as_text(state->reader, line);
    char *rest = text ? text->str : NULL;
    for (char *text_line; (text_line = strsep(&rest, "\n"));)
        if (!read_line(state, text_line))
            return false;
    return text != NULL;
}

static bool read_lines(Bpftrace *state)
{
    bool is_json = json_detect(input_peek(state->reader->input, DETECTION_BYTES));
    state->separator = is_json ? "," : ", ";
    state->reader->name_ends = is_json ? "\"\\" : "";
    size_t length;
    for (char *line; (line = reader_line(state->reader, &length));)
        if (!(is_json ? read_json_line(state, line) : read_line(state, line)))
            return false;
    if (state->in_entry)
        return reader_fail(state->reader, "the file is cut short inside an entry of a map");
    return state->is_recognized || reader_fail(state->reader, "no map of bpftrace up to here");
}

static bool take_best_map(Bpftrace *state)
{
    Reader *reader = state->reader;
    Map *best = NULL;
    for (guint i = 0; i < state->maps->len; i++) {
        Map *map = state->maps->pdata[i];
        best = !best || map->kind > best->kind ? map : best;
    }
    if (!best)
        return true;
    if (best->kind == HAS_NO_STACKS)
        return reader_fail(reader, "not a CPU profile: no map up to here counts stacks");
    profile_free(reader->profile);
    reader->profile = g_steal_pointer(&best->profile);
    reader->profile->carries |= CARRIES_KERNEL_MARKS;
    // Only a user frame shows which columns there are.
    if (best->kind != HAS_USER_STACKS)
        reader->profile->carries |= CARRIES_NAMES | CARRIES_MODULES;
    return true;
}

bool bpftrace_read(Reader *reader)
{
    g_auto(Bpftrace) state = {
        .reader = reader,
        .maps = g_ptr_array_new_with_free_func(map_free),
        .maps_by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .comm = g_string_new(NULL),
        .kernel_frames = g_ptr_array_new(),
        .user_frames = g_ptr_array_new(),
    };
    Profile *own = reader->profile;
    bool is_read = read_lines(&state);
    reader->profile = own;
    return is_read && take_best_map(&state);
}
