#include "harness/model/rust_name.h"

#include <glib.h>
#include <libiberty/demangle.h>
#include <stdlib.h>
#include <string.h>

#define LLVM_SUFFIX "\\.llvm\\.\\w+$"

// A word is the first group. The rest are hashes, and escapes that a demangler for C++ leaves in.
static const char piece[] = LLVM_SUFFIX "|::h[0-9a-f]{16}\\b|\\[[0-9a-f]{8,16}\\](?=::)|"
                                        "(?:\\b_)?\\$\\w+\\$|(\\w+)";

char *rust_name_of_symbol(const char *symbol)
{
    const char *suffix = strstr(symbol, ".llvm.");
    g_autofree char *bare = g_strndup(symbol, suffix ? (size_t)(suffix - symbol) : strlen(symbol));
    char *demangled = rust_demangle(bare, DMGL_NO_OPTS);
    char *name = g_strdup(demangled);
    free(demangled);
    return name;
}

char *rust_name_key(const char *name)
{
    static GRegex *pieces;
    if (!pieces)
        pieces = g_regex_new(piece, G_REGEX_RAW, 0, NULL);
    g_autofree char *demangled = rust_name_of_symbol(name);
    name = demangled ? demangled : name;
    if (!strstr(name, "::"))
        return NULL;
    GString *key = g_string_new(NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(pieces, name, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *word = g_match_info_fetch(match, 1);
        if (word && *word)
            g_string_append_printf(key, "/%s", word);
    }
    return g_string_free(key, FALSE);
}
