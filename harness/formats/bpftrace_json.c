#include "harness/formats/bpftrace_json.h"

#include "harness/formats/json.h"

#include <string.h>

bool bpftrace_json_detect(Bytes head)
{
    enum {
        OPENING_BYTES = 256
    };
    g_autofree char *opening = g_strndup((const char *)head.data, MIN(head.size, OPENING_BYTES));
    return g_regex_match_simple("^\\s*\\{\\s*\"type\":\\s*\"\\w+\",\\s*\"(data|count|msg)\"",
                                opening, G_REGEX_RAW, 0);
}

static void append_map(GString *text, const char *name, json_t *entries)
{
    const char *key;
    json_t *count;
    json_object_foreach (entries, key, count)
        if (json_is_integer(count))
            g_string_append_printf(text, "%s[%s]: %lld\n", name, key, json_integer_value(count));
}

GString *bpftrace_json_as_text(Reader *reader, const char *line)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (scan_is_blank(line))
        return g_steal_pointer(&text);
    Bytes rest = {(const uint8_t *)line, strlen(line)};
    size_t line_number = input_line_number(reader->input);
    json_auto_t *message = json_take_document(reader, &rest, &line_number);
    if (!message || (rest.size > 0 && !reader_fail(reader, "more follows the end of the JSON")))
        return NULL;
    bool is_map = g_strcmp0(json_string_value(json_object_get(message, "type")), "map") == 0;
    const char *name;
    json_t *entries, *maps = is_map ? json_object_get(message, "data") : NULL;
    json_object_foreach (maps, name, entries)
        append_map(text, name, entries);
    return g_steal_pointer(&text);
}
