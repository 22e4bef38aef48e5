#include "harness/model/abilities.h"

#include <glib.h>
#include <string.h>

const char *const ability_names[] = {
    "unwind-tables", "kernel-frames", "children",     "static",          "jit-maps",
    "names",         "modules",       "pids",         "thread-names",    "error-frames",
    "counters",      "exact-rate",    "demangling",   "lines",           "file-identity",
    "call-sites",    "native-frames", "jit-metadata", "native-programs", NULL,
};

const char *const mode_names[] = {"launch", "attach", "system", NULL};

const char *mode_name(Mode mode)
{
    return mode_names[g_bit_nth_lsf(mode, -1)];
}

unsigned bit_of_name(const char *const *names, const char *name)
{
    for (unsigned i = 0; names[i]; i++)
        if (strcmp(names[i], name) == 0)
            return 1U << i;
    return 0;
}

char *names_of_bits(const char *const *names, unsigned bits)
{
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; names[i]; i++)
        if (bits & 1U << i)
            g_string_append_printf(text, "%s%s", text->len ? ", " : "", names[i]);
    return g_string_free(text, FALSE);
}
