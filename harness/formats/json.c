#include "harness/formats/json.h"

#include <string.h>

enum {
    VALUE_BYTES = 48,      // what Jansson needs for a number in an array
    CONTAINER_BYTES = 256, // and for an object or an array, on top of that
    LONG_INTEGER_DIGITS = 19,
};

static Bytes skip_space(Bytes text, size_t *line)
{
    for (; text.size > 0 && g_ascii_isspace(text.data[0]); text = bytes_after(text, 1))
        *line += text.data[0] == '\n';
    return text;
}

bool json_detect(Bytes head)
{
    size_t line = 0;
    head = skip_space(head, &line);
    if (!bytes_start_with(head, "{", 1))
        return false;
    head = skip_space(bytes_after(head, 1), &line);
    return head.size == 0 || head.data[0] == '"' || head.data[0] == '}';
}

bool json_detect_key(Bytes head, const char *key)
{
    g_autofree char *quoted = g_strconcat("\"", key, "\"", NULL);
    return json_detect(head) && memmem(head.data, head.size, quoted, strlen(quoted));
}

typedef struct {
    size_t size, lines, deepest;
    uint64_t memory_bytes;
} Survey;

// Jansson has no limit on memory but a process-wide allocator, and its limit on nesting is fixed at
// 2,048. So a document is measured before Jansson allocates it.
static Survey survey_document(Bytes text)
{
    Survey survey = {0};
    size_t depth = 0;
    bool in_string = false;
    while (survey.size < text.size) {
        char c = text.data[survey.size++];
        survey.lines += c == '\n';
        survey.memory_bytes += 2;
        if (in_string) {
            survey.size += c == '\\' && survey.size < text.size;
            in_string = c != '"';
        } else if (c == '"' || c == ',') {
            survey.memory_bytes += VALUE_BYTES;
            in_string = c == '"';
        } else if (c == '{' || c == '[') {
            survey.memory_bytes += CONTAINER_BYTES;
            depth++;
            survey.deepest = MAX(survey.deepest, depth);
        } else if ((c == '}' || c == ']') && depth-- <= 1) {
            break;
        }
    }
    return survey;
}

// Jansson's integers are signed, and a kernel address is too large for them; its
// JSON_DECODE_INT_AS_REAL would round off the low 11 bits. As a string, the address is still read
// as a number where one is wanted.
static GString *quote_long_integers(Bytes text)
{
    GString *quoted = g_string_sized_new(text.size);
    bool in_string = false;
    for (size_t i = 0, length; i < text.size; i += length) {
        const char *at = (const char *)text.data + i;
        length = in_string && *at == '\\' ? MIN(2, text.size - i) : 1;
        in_string ^= *at == '"';
        while (!in_string && g_ascii_isdigit(*at) && i + length < text.size &&
               (g_ascii_isalnum(at[length]) || at[length] == '.'))
            length++;
        bool is_long = length >= LONG_INTEGER_DIGITS && !memchr(at, '.', length);
        g_string_append_len(quoted, "\"", is_long);
        g_string_append_len(quoted, at, length);
        g_string_append_len(quoted, "\"", is_long);
    }
    return quoted;
}

static json_t *load(Bytes text, json_error_t *fault)
{
    json_t *document = json_loadb((const char *)text.data, text.size, 0, fault);
    if (document || json_error_code(fault) != json_error_numeric_overflow)
        return document;
    g_autoptr(GString) quoted = quote_long_integers(text);
    return json_loadb(quoted->str, quoted->len, 0, fault);
}

static json_t *take_document(Reader *reader, const char *name, Bytes *text, size_t *line)
{
    Survey survey = survey_document(*text);
    if (survey.deepest > LIMIT_JSON_NESTING) {
        error_at_line(&reader->error, name, *line,
                      "the JSON that starts here is nested deeper than the limit of %d",
                      LIMIT_JSON_NESTING);
        return NULL;
    }
    if (!reader_spend(reader, survey.memory_bytes))
        return NULL;
    json_error_t fault;
    json_t *document = load((Bytes){text->data, survey.size}, &fault);
    budget_refund(&reader->budget, survey.memory_bytes);
    if (!document) {
        bool is_cut = json_error_code(&fault) == json_error_premature_end_of_input;
        error_at_line(&reader->error, name, *line + MAX(fault.line, 1) - 1, "column %d: %s: %s",
                      fault.column, is_cut ? "the file is cut short" : "not valid JSON",
                      fault.text);
        return NULL;
    }
    *line += survey.lines;
    *text = skip_space(bytes_after(*text, survey.size), line);
    return document;
}

json_t *json_take_document(Reader *reader, Bytes *text, size_t *line)
{
    return take_document(reader, input_name(reader->input), text, line);
}

json_t *json_read(Reader *reader, Input *input, uint64_t limit_bytes)
{
    Bytes text = input_rest(input, limit_bytes);
    if (!input_check(input, &reader->error))
        return NULL;
    size_t line = 1;
    json_auto_t *document = take_document(reader, input_name(input), &text, &line);
    if (!document || text.size == 0)
        return json_incref(document);
    error_at_line(&reader->error, input_name(input), line, "more follows the end of the JSON");
    return NULL;
}
