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

bool json_detect_objects(Bytes head)
{
    size_t line = 0;
    head = skip_space(head, &line);
    return bytes_start_with(head, "[", 1) && bytes_after(head, 1).size > 0 &&
           json_detect(bytes_after(head, 1));
}

// The length of the string that `text` starts with, with its quotes.
static size_t measure_string(Bytes text)
{
    size_t size = 1;
    while (size < text.size && text.data[size] != '"')
        size += text.data[size] == '\\' ? 2 : 1;
    return size + 1;
}

bool json_detect_key(Bytes head, const char *key)
{
    if (!json_detect(head))
        return false;
    g_autofree char *quoted = g_strconcat("\"", key, "\"", NULL);
    size_t line = 0;
    for (int64_t depth = 0; head.size > 0;) {
        char c = head.data[0];
        depth += (c == '{' || c == '[') - (c == '}' || c == ']');
        bool is_it = c == '"' && depth == 1 && bytes_start_with(head, quoted, strlen(quoted));
        head = bytes_after(head, c == '"' ? measure_string(head) : 1);
        if (is_it && bytes_start_with(skip_space(head, &line), ":", 1))
            return true;
    }
    return false;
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

// The UTF-16 unit that an escape such as \u00e9 stands for, or -1 if there is none at `at`.
static int escaped_unit(const char *at)
{
    if (at[0] != '\\' || at[1] != 'u')
        return -1;
    int unit = 0;
    for (int i = 2; i < 6; i++) {
        if (!g_ascii_isxdigit(at[i]))
            return -1;
        unit = unit << 4 | g_ascii_xdigit_value(at[i]);
    }
    return unit;
}

// JavaScript's strings may hold a NUL or half a surrogate pair, and Jansson's may not.
static void replace_odd_escapes(char *text)
{
    enum {
        ESCAPE_BYTES = sizeof "\\ufffd" - 1,
        HALF_MASK = ~0x3ff,
        FIRST_HALF = 0xd800,
        SECOND_HALF = 0xdc00,
    };
    for (char *at = text; (at = strchr(at, '\\')) && at[1]; at += 2) {
        int unit = escaped_unit(at), half = unit & HALF_MASK;
        if (half == FIRST_HALF && (escaped_unit(at + ESCAPE_BYTES) & HALF_MASK) == SECOND_HALF)
            at += ESCAPE_BYTES;
        else if (unit == 0 || half == FIRST_HALF || half == SECOND_HALF)
            memcpy(at, "\\ufffd", ESCAPE_BYTES);
    }
}

// One odd name or address must not cost the whole profile. A symbol need not be UTF-8 either.
static json_t *load(Bytes text, json_error_t *fault)
{
    json_t *document = json_loadb((const char *)text.data, text.size, 0, fault);
    if (document || json_error_code(fault) == json_error_premature_end_of_input)
        return document;
    g_autoptr(GString) quoted = quote_long_integers(text);
    g_autofree char *mended = g_utf8_make_valid(quoted->str, (gssize)quoted->len);
    replace_odd_escapes(mended);
    return json_loads(mended, 0, fault);
}

static json_t *take_document(Reader *reader, const char *name, Bytes *text, size_t *line)
{
    Survey survey = survey_document(*text);
    if (survey.deepest > LIMIT_JSON_NESTING) {
        error_at_line(&reader->error, name, *line,
                      "the JSON that starts here is nested deeper than the limit of %d",
                      LIMIT_JSON_NESTING);
        error_blame_limit(&reader->error);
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
