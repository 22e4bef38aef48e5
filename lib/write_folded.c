#include "lib/write_folded.h"

#include "lib/text.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    char *names;
    double count;
} Line;

// Appends the frame's function, or else "module+0xOFFSET" (in the file), or else "0xADDRESS".
// A frame without an address is "[module]" or "[unknown]".
static void write_frame_name(GString *text, const Frame *frame)
{
    const Module *module = frame->module;
    const char *path = module && module->path && *module->path ? module->path : NULL;
    const char *file = path && strchr(path, '/') ? strrchr(path, '/') + 1 : path;
    if (frame->function) {
        g_string_append(text, frame->function);
    } else if (frame->address == 0) {
        const char *name = file ? file : "unknown";
        g_string_append_printf(text, *name == '[' ? "%s" : "[%s]", name);
    } else if (file) {
        uint64_t offset = frame->address;
        if (offset >= module->start && offset < module->limit)
            offset += module->file_offset - module->start;
        g_string_append_printf(text, "%s+0x%" PRIx64, file, offset);
    } else {
        g_string_append_printf(text, "0x%" PRIx64, frame->address);
    }
}

static char *folded_name(const Frame *frame, FoldedFlags flags)
{
    g_autoptr(GString) name = g_string_new(NULL);
    write_frame_name(name, frame);
    if ((flags & FOLDED_MARK_INLINED) && (frame->flags & FRAME_INLINED))
        g_string_append(name, "_[i]");
    if ((flags & FOLDED_MARK_KERNEL) && (frame->flags & FRAME_KERNEL))
        g_string_append(name, "_[k]");
    return g_strdelimit(text_printable(name->str), ";", ':');
}

// `names` remembers the folded name of each frame.
static char *join_names(const Stack *stack, FoldedFlags flags, GHashTable *names)
{
    GString *text = g_string_new(stack->depth == 0 ? "[unknown]" : NULL);
    for (uint32_t i = 0; i < stack->depth; i++) {
        char *name = g_hash_table_lookup(names, stack->frames[i]);
        if (!name) {
            name = folded_name(stack->frames[i], flags);
            g_hash_table_insert(names, (gpointer)stack->frames[i], name);
        }
        if (i > 0)
            g_string_append_c(text, ';');
        g_string_append(text, name);
    }
    return g_string_free(text, FALSE);
}

static int compare_lines(const void *left, const void *right)
{
    return strcmp(((const Line *)left)->names, ((const Line *)right)->names);
}

GString *write_folded(const Profile *profile, FoldedFlags flags)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    guint count = profile->stacks->len;
    g_autofree Line *lines = g_new(Line, count + 1);
    for (guint i = 0; i < count; i++) {
        const Stack *stack = profile->stacks->pdata[i];
        lines[i] = (Line){join_names(stack, flags, names), stack->count};
    }
    qsort(lines, count, sizeof *lines, compare_lines);

    GString *text = g_string_new(NULL);
    for (guint i = 0; i < count; i++) {
        if (i + 1 < count && compare_lines(&lines[i], &lines[i + 1]) == 0)
            lines[i + 1].count += lines[i].count;
        else
            g_string_append_printf(text, "%s %.15g\n", lines[i].names, lines[i].count);
        g_free(lines[i].names);
    }
    return text;
}
