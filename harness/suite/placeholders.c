#include "harness/suite/placeholders.h"

#include "lib/text.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

static const char *const names[PLACEHOLDER_COUNT + 1] = {
    [PLACEHOLDER_COMMAND] = "{command}",
    [PLACEHOLDER_INTERPRETER] = "{interpreter}",
    [PLACEHOLDER_PID] = "{pid}",
    [PLACEHOLDER_HZ] = "{hz}",
    [PLACEHOLDER_INTERVAL_NS] = "{interval_ns}",
    [PLACEHOLDER_INTERVAL_US] = "{interval_us}",
    [PLACEHOLDER_PROFILE] = "{profile}",
    [PLACEHOLDER_COUNTERS] = "{counters}",
    [PLACEHOLDER_DIR] = "{dir}",
    [PLACEHOLDER_TMP] = "{tmp}",
    [PLACEHOLDER_CGROUP] = "{cgroup}",
    [PLACEHOLDER_HERE] = "{here}",
    [PLACEHOLDER_LIB] = "{lib}",
    [PLACEHOLDER_PEERS] = "{peers}",
};

void placeholder_values_clear(PlaceholderValues *values)
{
    for (Placeholder i = 0; i < PLACEHOLDER_COUNT; i++)
        g_clear_pointer(&values->text[i], g_free);
}

static char *interpreter_of(const char *program)
{
    char line[PATH_MAX];
    FILE *file = fopen(program, "re");
    if (!file)
        return NULL;
    bool is_script = fgets(line, sizeof line, file) && g_str_has_prefix(line, "#!");
    fclose(file);
    return is_script ? g_strstrip(g_strdup(line + strlen("#!"))) : NULL;
}

void placeholder_values_set_command(PlaceholderValues *values, GStrv command)
{
    values->command = command;
    g_free(values->text[PLACEHOLDER_INTERPRETER]);
    values->text[PLACEHOLDER_INTERPRETER] = interpreter_of(command[0]);
}

// The length of a "{word}" at `at`, else 0. Other braces belong to the profiler's own language,
// and "${word}" to a shell.
static size_t candidate_length(const char *text, const char *at)
{
    if (*at != '{' || (at > text && at[-1] == '$'))
        return 0;
    size_t letters = strspn(at + 1, G_CSET_a_2_z "_");
    return letters > 0 && at[1 + letters] == '}' ? letters + 2 : 0;
}

// The placeholder at `at`, or PLACEHOLDER_COUNT.
static Placeholder placeholder_at(const char *text, const char *at)
{
    Placeholder found = candidate_length(text, at) ? 0 : PLACEHOLDER_COUNT;
    while (found < PLACEHOLDER_COUNT && strncmp(at, names[found], strlen(names[found])) != 0)
        found++;
    return found;
}

bool placeholders_use(char *const *words, Placeholder placeholder)
{
    for (; words && *words; words++)
        for (const char *at = *words; *at; at++)
            if (placeholder_at(*words, at) == placeholder)
                return true;
    return false;
}

bool placeholders_check(char *const *words, unsigned allowed, GError **error)
{
    for (; words && *words; words++) {
        for (const char *at = *words; *at; at++) {
            g_autofree char *name = g_strndup(at, candidate_length(*words, at));
            Placeholder found = placeholder_at(*words, at);
            if (*name && found == PLACEHOLDER_COUNT)
                return error_input(error,
                                   "there is no placeholder %s; did you mean %s? For braces of "
                                   "your own, put a space inside them",
                                   name, text_nearest(name, names));
            if (*name && !(allowed & 1U << found))
                return error_input(error, "%s has no value here", name);
        }
    }
    return true;
}

char *placeholders_fill_text(const char *text, const PlaceholderValues *values)
{
    GString *filled = g_string_new(NULL);
    for (const char *at = text; *at;) {
        Placeholder found = placeholder_at(text, at);
        g_autofree char *value = found < PLACEHOLDER_COUNT ? g_strdup(values->text[found]) : NULL;
        if (found == PLACEHOLDER_COMMAND && values->command && !value)
            value = text_shell_command((const char *const *)values->command);
        if (value) {
            g_string_append(filled, value);
            at += strlen(names[found]);
        } else {
            g_string_append_c(filled, *at++);
        }
    }
    return g_string_free(filled, FALSE);
}

GStrv placeholders_fill(char *const *words, const PlaceholderValues *values)
{
    g_autoptr(GStrvBuilder) filled = g_strv_builder_new();
    for (; *words; words++) {
        if (values->command && strcmp(*words, names[PLACEHOLDER_COMMAND]) == 0) {
            g_strv_builder_addv(filled, (const char **)values->command);
        } else {
            g_autofree char *word = placeholders_fill_text(*words, values);
            g_strv_builder_add(filled, word);
        }
    }
    return g_strv_builder_end(filled);
}
