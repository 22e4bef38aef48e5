// From a file to a tree. yaml_fields.c reads values out of it.
// It takes libyaml's events, not yaml_parser_load, which reads a whole document before the limit
// on nesting could apply, in a time that grows with the square of the depth.
#include "harness/suite/yaml_tree.h"

#include "lib/input/text_file.h"

#include <string.h>
#include <yaml.h>

typedef struct {
    YamlNode root;
    GStringChunk *strings;
    GPtrArray *nodes; // all but the root
} Tree;

typedef struct {
    Tree *tree;
    const char *path, *text;
    yaml_parser_t parser;
    yaml_event_t event;
    GHashTable *anchors; // from a name to its Anchor
    size_t size;         // of the tree so far, as if each alias were spelt out
    unsigned deepest;
    GError **error;
} Loader;

typedef struct {
    const YamlNode *node;
    size_t size;
    unsigned height;
} Anchor;

static void node_free(gpointer data)
{
    YamlNode *node = data;
    if (node->children)
        g_ptr_array_unref(node->children);
    g_free(node);
}

void yaml_tree_free(YamlNode *root)
{
    if (!root)
        return;
    Tree *tree = (Tree *)root;
    g_ptr_array_unref(tree->nodes);
    g_string_chunk_free(tree->strings);
    g_free(tree);
}

bool yaml_fail(const YamlNode *node, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return error_at_line(error, node->path, node->line, "%s", cause);
}

YamlNode *yaml_tree_add(YamlNode *root, const YamlNode *like)
{
    YamlNode *node = g_memdup2(like, sizeof *like);
    if (node->kind != NODE_TEXT)
        node->children =
            like->children ? g_ptr_array_copy(like->children, NULL, NULL) : g_ptr_array_new();
    g_ptr_array_add(((Tree *)root)->nodes, node);
    return node;
}

static size_t event_line(const Loader *loader)
{
    return loader->event.start_mark.line + 1;
}

static bool fail_here(const Loader *loader, const char *cause)
{
    return error_at_line(loader->error, loader->path, event_line(loader), "%s", cause);
}

#define NO_BREAK_SPACE "\u00a0"

// What is wrong with a line, which counts from 0, if the eye cannot see it. Else NULL.
static const char *invisible_fault(const Loader *loader, size_t line)
{
    g_auto(GStrv) lines = g_strsplit(loader->text, "\n", (int)line + 2);
    const char *text = line < g_strv_length(lines) ? lines[line] : "";
    if (text[strspn(text, " ")] == '\t')
        return "this line is indented with a tab; YAML takes only spaces";
    if (strstr(text, NO_BREAK_SPACE))
        return "this line has a no-break space, as text from a web page can; type a plain one";
    return NULL;
}

static bool next_event(Loader *loader)
{
    yaml_event_delete(&loader->event);
    yaml_parser_t *parser = &loader->parser;
    if (yaml_parser_parse(parser, &loader->event))
        return true;
    const char *problem = parser->problem ? parser->problem : "out of memory";
    if (parser->error == YAML_READER_ERROR)
        return error_input(loader->error, "%s: not valid YAML: %s, at byte %zu", loader->path,
                           problem, parser->problem_offset);
    const yaml_mark_t marks[] = {parser->problem_mark, parser->context_mark};
    for (size_t i = 0; i < (parser->context ? 2 : 1); i++) {
        const char *fault = invisible_fault(loader, marks[i].line);
        if (fault)
            return error_at_line(loader->error, loader->path, marks[i].line + 1,
                                 "not valid YAML: %s; %s", problem, fault);
    }
    const char *context = parser->context ? parser->context : "";
    bool wants_quotes = strstr(context, "alias") || strstr(context, "flow sequence");
    return error_at_line(loader->error, loader->path, parser->problem_mark.line + 1,
                         "not valid YAML: %s%s%s%s", problem, *context ? " " : "", context,
                         wants_quotes ? "; a word that starts with * or holds { needs quotes" : "");
}

static bool grow(Loader *loader, size_t size, unsigned depth)
{
    loader->size += size;
    loader->deepest = MAX(loader->deepest, depth);
    if (depth > YAML_MAX_NESTING)
        return error_at_line(loader->error, loader->path, event_line(loader),
                             "nested more than %d deep, which is the limit", YAML_MAX_NESTING);
    if (loader->size > YAML_MAX_EXPANDED_BYTES)
        return error_at_line(loader->error, loader->path, event_line(loader),
                             "with its aliases spelt out, this is over the limit of %d MiB",
                             YAML_MAX_EXPANDED_BYTES >> 20);
    return true;
}

static bool load_alias(Loader *loader, YamlNode *node, unsigned depth)
{
    const char *name = (const char *)loader->event.data.alias.anchor;
    const Anchor *anchor = g_hash_table_lookup(loader->anchors, name);
    if (!anchor)
        return yaml_fail(node, loader->error,
                         "the alias *%s has no anchor before it; a glob needs quotes", name);
    node->kind = anchor->node->kind;
    node->text = anchor->node->text;
    node->is_null = anchor->node->is_null;
    if (anchor->node->children)
        node->children = g_ptr_array_ref(anchor->node->children);
    return grow(loader, anchor->size, depth + anchor->height);
}

static bool load_text(Loader *loader, YamlNode *node)
{
    const char *text = (const char *)loader->event.data.scalar.value;
    size_t length = loader->event.data.scalar.length;
    if (strlen(text) != length)
        return fail_here(loader, "this text holds a zero byte");
    node->text = g_string_chunk_insert(loader->tree->strings, text);
    node->is_null = loader->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
                    (g_ascii_strcasecmp(text, "null") == 0 || g_str_equal(text, "~"));
    return grow(loader, length, 0);
}

static YamlNode *load_node(Loader *loader, unsigned depth);

// Loads a key and moves on to its value.
static const YamlNode *load_key(Loader *loader, GHashTable *seen, unsigned depth)
{
    const YamlNode *key = load_node(loader, depth);
    if (!key)
        return NULL;
    if (key->kind != NODE_TEXT)
        yaml_fail(key, loader->error, "a key must be plain text; a {placeholder} needs quotes");
    else if (strstr(key->text, NO_BREAK_SPACE))
        yaml_fail(key, loader->error, "the key '%s' has a no-break space; type a plain one",
                  key->text);
    else if (!g_hash_table_add(seen, (gpointer)key->text))
        yaml_fail(key, loader->error, "the key '%s' appears twice", key->text);
    else if (next_event(loader))
        return key;
    return NULL;
}

static bool load_children(Loader *loader, YamlNode *node, unsigned depth)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    node->children = g_ptr_array_new();
    while (next_event(loader)) {
        yaml_event_type_t type = loader->event.type;
        if (type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT)
            return true;
        const YamlNode *key = NULL;
        if (node->kind == NODE_MAP) {
            key = load_key(loader, seen, depth + 1);
            if (!key)
                return false;
        }
        YamlNode *child = load_node(loader, depth + 1);
        if (!child)
            return false;
        if (key) {
            child->key = child->label = key->text;
            child->line = key->line;
        }
        g_ptr_array_add(node->children, child);
    }
    return false;
}

static char *anchor_of(const yaml_event_t *event)
{
    if (event->type == YAML_SCALAR_EVENT)
        return g_strdup((const char *)event->data.scalar.anchor);
    if (event->type == YAML_SEQUENCE_START_EVENT)
        return g_strdup((const char *)event->data.sequence_start.anchor);
    return g_strdup((const char *)event->data.mapping_start.anchor);
}

// Loads the node that the current event starts.
static YamlNode *load_node(Loader *loader, unsigned depth)
{
    YamlNode *node = g_new(YamlNode, 1);
    *node = (YamlNode){.path = loader->path, .line = event_line(loader)};
    g_ptr_array_add(loader->tree->nodes, node);
    yaml_event_type_t type = loader->event.type;
    if (type == YAML_ALIAS_EVENT)
        return load_alias(loader, node, depth) ? node : NULL;

    g_autofree char *name = anchor_of(&loader->event);
    size_t size_before = loader->size;
    unsigned deepest_before = loader->deepest;
    loader->deepest = 0;
    if (type != YAML_SCALAR_EVENT)
        node->kind = type == YAML_SEQUENCE_START_EVENT ? NODE_LIST : NODE_MAP;
    if (!grow(loader, sizeof *node, depth) ||
        !(node->kind == NODE_TEXT ? load_text(loader, node) : load_children(loader, node, depth)))
        return NULL;

    if (name) {
        Anchor anchor = {node, loader->size - size_before, loader->deepest - depth};
        g_hash_table_insert(loader->anchors, g_steal_pointer(&name),
                            g_memdup2(&anchor, sizeof anchor));
    }
    loader->deepest = MAX(loader->deepest, deepest_before);
    return node;
}

static bool skip_events(Loader *loader, int count)
{
    while (count-- > 0)
        if (!next_event(loader))
            return false;
    return true;
}

static bool load_document(Loader *loader)
{
    if (!skip_events(loader, 2)) // the starts of the stream and of the document
        return false;
    if (loader->event.type == YAML_STREAM_END_EVENT)
        return error_at_line(loader->error, loader->path, 1, "the file is empty");
    const YamlNode *root = next_event(loader) ? load_node(loader, 1) : NULL;
    if (!root)
        return false;
    if (root->kind != NODE_MAP) {
        const char *fault = invisible_fault(loader, root->line - 1);
        return yaml_fail(root, loader->error, "%s",
                         fault ? fault : "expected lines of the form 'key: value'");
    }
    loader->tree->root = *root;
    if (!skip_events(loader, 2)) // their ends
        return false;
    return loader->event.type == YAML_STREAM_END_EVENT ||
           fail_here(loader, "a second YAML document starts here; a file holds one");
}

YamlNode *yaml_tree_parse(const char *path, const char *text, GError **error)
{
    Tree *tree = g_new0(Tree, 1);
    tree->strings = g_string_chunk_new(1024);
    tree->nodes = g_ptr_array_new_with_free_func(node_free);
    g_autoptr(YamlNode) root = &tree->root;
    g_autoptr(GHashTable) anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Loader loader = {.tree = tree, .text = text, .anchors = anchors, .error = error};
    loader.path = g_string_chunk_insert(tree->strings, path);

    if (!yaml_parser_initialize(&loader.parser)) {
        error_system(error, "cannot read %s", path);
        return NULL;
    }
    yaml_parser_set_input_string(&loader.parser, (const unsigned char *)text, strlen(text));
    bool loaded = load_document(&loader);
    yaml_event_delete(&loader.event);
    yaml_parser_delete(&loader.parser);
    return loaded ? g_steal_pointer(&root) : NULL;
}

YamlNode *yaml_tree_load(const char *path, GError **error)
{
    g_autofree char *text = text_file_read(path, YAML_MAX_FILE_BYTES, error);
    return text ? yaml_tree_parse(path, text, error) : NULL;
}
