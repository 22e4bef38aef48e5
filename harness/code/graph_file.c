#include "harness/code/graph_file.h"

#include "lib/input/text_file.h"

#include <string.h>

enum {
    LARGEST_FILE_BYTES = 16 << 20
};

// In the order of GraphTrait.
static const char *const trait_names[] = {
    "escapes",   "root",         "interrupts", "library",   "common",   "anonymous",
    "inlinable", "only-inlined", "frameless",  "generated", "optional", NULL,
};

typedef struct {
    char *glob;
    unsigned traits;
    const char *group; // may be NULL
} Mark;

typedef struct {
    Graph *graph;
    GraphFunction *function; // the last
    GArray *marks;           // of Mark
    const char *path;
    size_t line;
    GError **error;
} Parser;

static bool read_lines(const Parser *parser, char **fields, LineRange *range)
{
    guint64 first, last;
    if (!g_ascii_string_to_unsigned(fields[0], 10, 0, UINT32_MAX, &first, NULL) ||
        !g_ascii_string_to_unsigned(fields[1], 10, first, UINT32_MAX, &last, NULL))
        return error_at_line(parser->error, parser->path, parser->line,
                             "'%s' and '%s' are not a first and a last line", fields[0], fields[1]);
    *range = (LineRange){first, last};
    return true;
}

static bool read_traits(const Parser *parser, const char *field, unsigned *traits)
{
    g_auto(GStrv) words = g_strsplit(field, " ", -1);
    for (char **word = words; *word; word++) {
        unsigned bit = 0;
        while (trait_names[bit] && !g_str_equal(*word, trait_names[bit]))
            bit++;
        if (trait_names[bit])
            *traits |= 1U << bit;
        else if (**word)
            return error_unknown_word(parser->error, parser->path, parser->line, "trait", *word,
                                      trait_names);
    }
    return true;
}

static bool read_function(Parser *parser, int variant G_GNUC_UNUSED, char **fields)
{
    GraphFunction function = {.key = fields[0], .file = fields[1]};
    if (!read_lines(parser, fields + 2, &function.lines) ||
        !read_traits(parser, fields[4], &function.traits))
        return false;
    parser->function = graph_define(parser->graph, function, (const char *const *)fields + 5);
    return true;
}

static bool read_site(Parser *parser, int kind, char **fields)
{
    if (!parser->function)
        return error_at_line(parser->error, parser->path, parser->line,
                             "this row must follow that of its function");
    GraphSite site = {.kind = kind};
    if (kind <= SITE_REACHES && fields[2] && *fields[2])
        site.key = graph_string(parser->graph, fields[2]);
    if (!read_lines(parser, fields, &site.lines))
        return false;
    g_array_append_val(parser->function->sites, site);
    return true;
}

static bool read_mark(Parser *parser, int variant G_GNUC_UNUSED, char **fields)
{
    unsigned traits = 0;
    if (!read_traits(parser, fields[0], &traits))
        return false;
    for (char **glob = fields + 1; *glob; glob++)
        if (**glob)
            g_array_append_vals(parser->marks, &(Mark){g_strdup(*glob), traits, NULL}, 1);
    return true;
}

static bool read_group(Parser *parser, int variant G_GNUC_UNUSED, char **fields)
{
    const char *group = graph_string(parser->graph, fields[0]);
    for (char **key = fields + 1; *key; key++)
        if (**key)
            g_array_append_vals(parser->marks, &(Mark){g_strdup(*key), 0, group}, 1);
    return true;
}

static bool read_class(Parser *parser, int class, char **fields)
{
    g_autofree char *choices = g_strjoinv("|", fields);
    g_autofree char *whole = g_strdup_printf("^(?:%s)$", choices);
    g_autoptr(GError) fault = NULL;
    if (parser->graph->classes[class])
        return error_at_line(parser->error, parser->path, parser->line, "this row is given twice");
    parser->graph->classes[class] = g_regex_new(whole, G_REGEX_RAW, 0, &fault);
    return !fault || error_at_line(parser->error, parser->path, parser->line, "%s", fault->message);
}

static bool read_flag(Parser *parser, int offset, char **fields G_GNUC_UNUSED)
{
    G_STRUCT_MEMBER(bool, parser->graph, offset) = true;
    return true;
}

static const struct {
    const char *word;
    unsigned fewest_fields;
    int variant;
    bool (*read)(Parser *parser, int variant, char **fields);
} rows[] = {
    {"function", 6, 0, read_function},
    {"calls", 3, SITE_CALLS, read_site},
    {"reaches", 2, SITE_REACHES, read_site},
    {"works", 2, SITE_WORKS, read_site},
    {"loops", 2, SITE_LOOPS, read_site},
    {"mark", 1, 0, read_mark},
    {"group", 1, 0, read_group},
    {"glue", 1, NAMES_OF_GLUE, read_class},
    {"stand-ins", 1, NAMES_OF_STAND_INS, read_class},
    {"stand-in-files", 1, FILES_OF_STAND_INS, read_class},
    {"anonymous", 1, NAMES_OF_ANONYMOUS, read_class},
    {"own", 1, NAMES_OF_WORKLOAD, read_class},
    {"compiled", 0, offsetof(Graph, is_compiled), read_flag},
    {"lazy-lines", 0, offsetof(Graph, has_lazy_lines), read_flag},
    {"hooks", 0, offsetof(Graph, has_hooks), read_flag},
    {"open", 0, offsetof(Graph, is_open), read_flag},
};

static bool read_row(Parser *parser, const char *text)
{
    g_auto(GStrv) fields = g_strsplit(text, "\t", -1);
    const char *known[G_N_ELEMENTS(rows) + 1] = {NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        known[i] = rows[i].word;
        if (!g_str_equal(fields[0], rows[i].word))
            continue;
        if (g_strv_length(fields + 1) < rows[i].fewest_fields)
            return error_at_line(parser->error, parser->path, parser->line,
                                 "'%s' needs %u fields, each after a tab", fields[0],
                                 rows[i].fewest_fields);
        return rows[i].read(parser, rows[i].variant, fields + 1);
    }
    return error_unknown_word(parser->error, parser->path, parser->line, "row", fields[0], known);
}

static void clear_mark(gpointer mark)
{
    g_free(((Mark *)mark)->glob);
}

Graph *graph_file_parse(const char *text, const char *path, GError **error)
{
    g_autoptr(Graph) graph = graph_new();
    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(Mark));
    g_array_set_clear_func(marks, clear_mark);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    Parser parser = {.graph = graph, .marks = marks, .path = path, .line = 1, .error = error};
    for (char **line = lines; *line; line++, parser.line++)
        if (**line && **line != '#' && !read_row(&parser, *line))
            return NULL;
    const Mark *all = (const Mark *)marks->data;
    for (guint i = 0; i < marks->len; i++)
        if (all[i].group)
            graph_group(graph, all[i].glob, all[i].group);
    for (guint i = 0; i < marks->len; i++)
        if (!all[i].group)
            graph_mark(graph, all[i].glob, all[i].traits);
    graph_finish(graph);
    return g_steal_pointer(&graph);
}

Graph *graph_file_read(const char *path, GError **error)
{
    g_autofree char *text = text_file_read(path, LARGEST_FILE_BYTES, error);
    return text ? graph_file_parse(text, path, error) : NULL;
}
