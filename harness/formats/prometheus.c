#include "harness/formats/prometheus.h"

#include "harness/formats/labels.h"
#include "lib/input/scan.h"

#include <string.h>

#define NAME_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z SCAN_DIGITS "_:."

Series *series_new(const char *name)
{
    Series *series = g_new(Series, 1);
    *series = (Series){g_strdup(name), g_ptr_array_new_with_free_func(g_free)};
    return series;
}

void series_free(Series *series)
{
    if (!series)
        return;
    g_ptr_array_unref(series->labels);
    g_free(series->name);
    g_free(series);
}

static bool take_character(const char **text, char wanted)
{
    const char *at = *text + strspn(*text, SCAN_BLANKS);
    if (*at == wanted)
        *text = at + 1;
    return *at == wanted;
}

static char *take_quoted(const char **text)
{
    if (!take_character(text, '"'))
        return NULL;
    g_autoptr(GString) value = g_string_new(NULL);
    for (const char *at = *text; *at; at++) {
        if (*at == '"') {
            *text = at + 1;
            return g_string_free(g_steal_pointer(&value), false);
        }
        bool is_escape = at[0] == '\\' && at[1];
        at += is_escape;
        g_string_append_c(value, is_escape && *at == 'n' ? '\n' : *at);
    }
    return NULL;
}

// Since Prometheus 3 a name with other characters stands in quotes.
static char *take_name(const char **text)
{
    *text += strspn(*text, SCAN_BLANKS);
    size_t length = strspn(*text, NAME_CHARACTERS);
    *text += length;
    return length > 0 ? g_strndup(*text - length, length) : take_quoted(text);
}

static bool take_label(const char **text, Series *series)
{
    g_autofree char *key = take_name(text);
    if (!key)
        return false;
    if (!take_character(text, '='))
        return !series->name && (series->name = g_steal_pointer(&key));
    char *value = take_quoted(text);
    if (!value)
        return false;
    g_ptr_array_add(series->labels, g_steal_pointer(&key));
    g_ptr_array_add(series->labels, value);
    return true;
}

static bool take_labels(const char **text, Series *series)
{
    for (bool has_comma = true; !take_character(text, '}'); has_comma = take_character(text, ','))
        if (!has_comma || !take_label(text, series))
            return false;
    return true;
}

Series *series_parse(const char **text)
{
    Series *series = series_new(NULL);
    series->name = take_name(text);
    if ((!take_character(text, '{') || take_labels(text, series)) && series->name)
        return series;
    series_free(series);
    return NULL;
}

bool series_parse_value(const char *text, double *value)
{
    char *end;
    *value = g_ascii_strtod(text, &end);
    if (end == text || (*end && !g_ascii_isspace(*end)))
        return false;
    // A timestamp may follow, and after a "#" an exemplar.
    end += strspn(end, SCAN_BLANKS SCAN_DIGITS ".eE+-");
    return *end == '\0' || *end == '#';
}

bool series_is_named(const Series *series, const char *name)
{
    const char *at = series->name;
    for (; *name; name++, at++)
        if (*at != *name && !(*at == '_' && *name == '.'))
            return false;
    return *at == '\0' || strcmp(at, "_total") == 0;
}

// A label that is absent is the same as an empty one.
static const char *label_value(const Series *series, const char *key)
{
    for (guint i = 0; series->labels && i < series->labels->len; i += 2)
        if (strcmp(series->labels->pdata[i], key) == 0)
            return series->labels->pdata[i + 1];
    return "";
}

bool series_matches(const Series *series, const Series *selector)
{
    if (!series_is_named(series, selector->name))
        return false;
    for (guint i = 0; i < selector->labels->len; i += 2)
        if (strcmp(label_value(series, selector->labels->pdata[i]),
                   selector->labels->pdata[i + 1]) != 0)
            return false;
    return true;
}

Stack series_owner(const Series *series)
{
    Stack owner = {0};
    for (guint i = 0; i < series->labels->len; i += 2)
        labels_apply(&owner, series->labels->pdata[i], series->labels->pdata[i + 1], 0);
    return owner;
}
