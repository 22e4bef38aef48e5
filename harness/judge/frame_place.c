#include "harness/judge/frame_place.h"

#include <stdlib.h>
#include <string.h>

enum {
    FORM_V8,
    FORM_TRAMPOLINE,
    FORM_BRACKETS,
    FORM_NATIVE_FILE,
    FORM_NO_BINARY,
};

static const char *const forms[] = {
    // "JS:*spin /app/main.js:3:14"
    [FORM_V8] = "^(?:JS|LazyCompile|Function|InterpretedFunction|Script|Eval):[*~^+']*"
                "(?<name>.*?) (?<file>(?:/|file:|node:).*?|\\S*?)(?::(?<line>\\d+)(?::\\d+)?)?$",
    [FORM_TRAMPOLINE] = "^py::(?<name>[^:]+):(?<file>[^:].*)$",
    // "spin (main.py:2)"
    [FORM_BRACKETS] = "^(?<name>\\S+) \\((?<file>.+?)(?::(?<line>\\d+))?\\)$",
    [FORM_NATIVE_FILE] = "\\.(?:c|h|cc|cpp|hpp|inc|rs|S|so[.\\d]*)$",
    [FORM_NO_BINARY] = "^$|^//anon|^\\[(?!vdso)|^<|^node:|^/memfd:|"
                       "\\.(?:map|dump|py|[cm]?js|java|class|jar)$|jitted-",
};

static const GRegex *form(size_t index)
{
    static GRegex *compiled[G_N_ELEMENTS(forms)];
    if (!compiled[index])
        compiled[index] = g_regex_new(forms[index], G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    return compiled[index];
}

// "main.sum[go.shape.int]" and "main.(*List[...]).Push"
static char *without_type_arguments(const char *name)
{
    GString *text = g_string_new(NULL);
    unsigned depth = 0;
    for (const char *at = name; *at; at++) {
        depth += *at == '[';
        if (depth == 0)
            g_string_append_c(text, *at);
        depth -= *at == ']' && depth > 0;
    }
    if (depth > 0 || text->len == 0)
        g_string_assign(text, name);
    return g_string_free(text, FALSE);
}

static char *path_of_url(const char *file)
{
    if (!g_str_has_prefix(file, "file://"))
        return g_strdup(file);
    file += strlen("file://");
    char *path = g_uri_unescape_segment(file, file + strcspn(file, "?#"), NULL);
    return path ? path : g_strdup(file);
}

FramePlace frame_place(Spellings spellings, const Frame *frame)
{
    FramePlace place = {0};
    g_autofree char *named_file = NULL;
    for (size_t i = 0; frame->function && !place.name && i <= FORM_BRACKETS; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(form(i), frame->function, 0, &match))
            continue;
        place.name = g_match_info_fetch_named(match, "name");
        place.is_trampoline = i == FORM_TRAMPOLINE;
        named_file = g_match_info_fetch_named(match, "file");
        g_autofree char *line = g_match_info_fetch_named(match, "line");
        place.named_line = line ? strtoul(line, NULL, 10) : 0;
    }
    if (frame->function && !place.name) {
        g_autofree char *plain = without_type_arguments(frame->function);
        Spelling spelling = spelling_of(spellings, plain);
        place.name = spelling.name;
        g_free(spelling.parameters);
    }
    const char *file = frame->file && *frame->file ? frame->file : named_file;
    place.file = file && *file ? path_of_url(file) : NULL;
    return place;
}

bool frame_is_in_binary(const Frame *frame)
{
    if (frame->file && g_regex_match(form(FORM_NATIVE_FILE), frame->file, 0, NULL))
        return true;
    // "malloc (libc.so.6)"
    if (frame->function && strstr(frame->function, " (")) {
        g_autoptr(GMatchInfo) match = NULL;
        g_autofree char *file = g_regex_match(form(FORM_BRACKETS), frame->function, 0, &match)
                                    ? g_match_info_fetch_named(match, "file")
                                    : NULL;
        if (file && g_regex_match(form(FORM_NATIVE_FILE), file, 0, NULL))
            return true;
    }
    return frame->module && frame->module->path && !(frame->flags & FRAME_KERNEL) &&
           !g_regex_match(form(FORM_NO_BINARY), frame->module->path, 0, NULL);
}
