#include "harness/formats/pprof_pruning.h"

#include <string.h>

void pprof_pruning_clear(PprofPruning *pruning)
{
    g_clear_pointer(&pruning->drop, g_regex_unref);
    g_clear_pointer(&pruning->keep, g_regex_unref);
    g_clear_pointer(&pruning->dropped, g_hash_table_unref);
}

bool pprof_pruning_compile(Reader *reader, const char *pattern, GRegex **regex)
{
    g_clear_pointer(regex, g_regex_unref);
    if (!*pattern)
        return true;
    g_autofree char *whole = g_strdup_printf("^(?:%s)$", pattern);
    *regex = g_regex_new(whole, G_REGEX_RAW, 0, NULL);
    return *regex ||
           reader_fail(reader, "the frames to drop or keep, '%.60s', are no regular expression",
                       pattern);
}

// pprof matches a name without its parameters.
static char *without_parameters(const char *name)
{
    const char *open = name;
    while ((open = strchr(open, '(')) &&
           (g_str_has_prefix(open, "(anonymous namespace)") ||
            (open - name >= (int)strlen("operator") &&
             g_str_has_prefix(open - strlen("operator"), "operator()"))))
        open++;
    return open ? g_strndup(name, open - name) : g_strdup(name);
}

void pprof_pruning_note(PprofPruning *pruning, const Frame *frame, const char *name)
{
    if (!pruning->drop || !name || !*name)
        return;
    g_autofree char *bare = without_parameters(name);
    if (g_regex_match(pruning->drop, bare, 0, NULL) &&
        !(pruning->keep && g_regex_match(pruning->keep, bare, 0, NULL)))
        g_hash_table_add(pruning->dropped, (gpointer)frame);
}

// As in pprof, the frames at the root stay even if they match, or nothing would be left.
void pprof_pruning_apply(const PprofPruning *pruning, GPtrArray *frames)
{
    bool is_below_kept_frame = false;
    for (guint i = frames->len; pruning->drop && i-- > 0;) {
        if (!g_hash_table_contains(pruning->dropped, frames->pdata[i])) {
            is_below_kept_frame = true;
        } else if (is_below_kept_frame) {
            g_ptr_array_remove_range(frames, 0, i + 1);
            return;
        }
    }
}
