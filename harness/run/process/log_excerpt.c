#include "harness/run/process/log_excerpt.h"

#include <glib.h>
#include <string.h>

enum {
    LAST_LINES = 12
};

static const char *last_lines(const char *text)
{
    const char *start = text + strlen(text);
    for (int lines = 0; start > text; start--)
        if (start[-1] == '\n' && ++lines == LAST_LINES)
            break;
    return start;
}

char *log_excerpt(const char *start, const char *end)
{
    const char *last = last_lines(end);
    g_autoptr(GRegex) report =
        g_regex_new("^(.{0,300}?\\b(?:error|fatal|panic|panicked|exception|failed)\\b.{0,300})"
                    "(?:.*\\n.{1,300}){0,2}",
                    G_REGEX_CASELESS | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(report, start, 0, &match))
        return g_strdup(last);
    g_autofree char *line = g_match_info_fetch(match, 1);
    g_autofree char *lines = g_match_info_fetch(match, 0);
    return strstr(last, line) ? g_strdup(last) : g_strconcat(lines, "\n[...]\n", last, NULL);
}
