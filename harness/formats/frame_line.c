#include "harness/formats/frame_line.h"

#include <string.h>

static bool opens_column(const char *text, const char *at)
{
    return at[0] == '(' && (at == text || g_ascii_isspace(at[-1]));
}

// A path may hold parentheses that do not balance, so its start is the better sign.
static char *find_path(char *text, char *close)
{
    for (char *at = close; at-- > text;)
        if (opens_column(text, at) && (at[1] == '/' || at[1] == '['))
            return at;
    return NULL;
}

static char *find_balanced(char *text, char *close)
{
    int depth = 1;
    for (char *at = close; at-- > text;) {
        depth += (*at == ')') - (*at == '(');
        if (depth == 0)
            return opens_column(text, at) ? at : NULL;
    }
    return NULL;
}

char *frame_line_cut_module(char *text)
{
    char *close = strrchr(text, ')');
    if (!close)
        return NULL;
    char *open = g_str_has_suffix(text, "(inlined)") ? NULL : find_path(text, close);
    if (!open && !close[1])
        open = find_balanced(text, close);
    if (!open)
        return NULL;
    *open = *close = '\0';
    g_strchomp(text);
    return open + 1;
}

void frame_line_set_module(Reader *reader, Frame *frame, const Module *column)
{
    if (column->path && strcmp(column->path, "inlined") == 0) {
        frame->flags |= FRAME_INLINED;
    } else if (column->path) {
        frame->module = column;
        reader->profile->carries |= CARRIES_MODULES;
    }
}

void frame_line_unmark_false_kernel(Reader *reader)
{
    bool in_user_code = false;
    for (guint i = 0; i < reader->frames->len; i++) {
        const Frame *frame = reader->frames->pdata[i];
        if (!(frame->flags & FRAME_KERNEL)) {
            in_user_code = true;
        } else if (in_user_code && !frame->module && !frame->function) {
            reader->frames->pdata[i] =
                (gpointer)profile_frame(reader->profile, &(Frame){.address = frame->address});
        }
    }
}

void frame_line_complete_inlined(Reader *reader)
{
    const Frame *outer = NULL;
    for (guint i = reader->frames->len; i-- > 0; outer = reader->frames->pdata[i]) {
        const Frame *frame = reader->frames->pdata[i];
        if (!(frame->flags & FRAME_INLINED) || frame->module)
            continue;
        Frame complete = *frame;
        if (outer && (outer->address == frame->address || frame->address == 0)) {
            complete.module = outer->module;
            complete.flags |= outer->flags & FRAME_KERNEL;
        } else {
            // perf calls a function inlined whenever its DWARF name is not its symbol's name.
            complete.flags &= ~FRAME_INLINED;
        }
        reader->frames->pdata[i] = (gpointer)profile_frame(reader->profile, &complete);
    }
}
