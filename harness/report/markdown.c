#include "harness/report/markdown.h"

#include "harness/report/changes.h"
#include "lib/text.h"

#include <string.h>

enum {
    // GitHub refuses a comment of over 65,536 characters.
    MOST_CHANGES_OF_A_KIND = 25,
    LONGEST_DETAIL = 160,
};

void markdown_text(GString *page, const char *text)
{
    g_autofree char *printable = text_printable(text ? text : "");
    for (const char *at = printable; *at; at++) {
        if (strchr("<>&", *at))
            g_string_append(page, *at == '<' ? "&lt;" : *at == '>' ? "&gt;" : "&amp;");
        else if (strchr("\\`*_[]|#~$", *at) || g_str_has_prefix(at, "://"))
            g_string_append_printf(page, "\\%c", *at);
        else
            g_string_append_c(page, *at);
    }
}

static void append_change(GString *page, const Change *change)
{
    g_autofree char *items = change_list_items(change);
    g_string_append(page, "- **");
    markdown_text(page, change->subject);
    g_string_append(page, *items ? "** (" : "**");
    markdown_text(page, items);
    g_string_append(page, *items ? ")" : "");
    if (change->detail) {
        g_autofree char *start = g_utf8_substring(
            change->detail, 0, MIN(g_utf8_strlen(change->detail, -1), LONGEST_DETAIL));
        g_string_append(page, ": ");
        markdown_text(page, start);
        g_string_append(page, g_str_equal(start, change->detail) ? "" : "…");
    }
    g_string_append_c(page, '\n');
}

void markdown_changes(GString *page, const GPtrArray *changes)
{
    if (changes->len == 0)
        g_string_append(page, "\nNo check ended otherwise, and no cost moved beyond its noise.\n");
    for (guint first = 0, end = 0; first < changes->len; first = end) {
        ChangeKind kind = ((const Change *)changes->pdata[first])->kind;
        while (end < changes->len && ((const Change *)changes->pdata[end])->kind == kind)
            end++;
        g_string_append_printf(page, "\n#### %s\n\n", change_heading(kind));
        for (guint i = first; i < MIN(end, first + MOST_CHANGES_OF_A_KIND); i++)
            append_change(page, changes->pdata[i]);
        if (end - first > MOST_CHANGES_OF_A_KIND)
            g_string_append_printf(page, "- and %u more\n", end - first - MOST_CHANGES_OF_A_KIND);
    }
}
