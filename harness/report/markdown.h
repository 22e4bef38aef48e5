// The pieces that the Markdown reports share.
#pragma once

#include <glib.h>

// Appends text, which may be foreign or NULL, so that none of it is read as markup.
void markdown_text(GString *page, const char *text);

// A list of Changes under their headings.
void markdown_changes(GString *page, const GPtrArray *changes);
