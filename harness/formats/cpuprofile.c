// V8's .cpuprofile, as `node --cpu-prof` and Chrome's DevTools write it: a tree of calls.
#include "harness/formats/json.h"
#include "harness/formats/readers.h"

#include <string.h>

typedef struct Node Node;
struct Node {
    json_int_t id; // first, because a node is its own key
    const Node *parent;
    const Frame *frame; // NULL for the root
    bool is_idle;
    double samples;
};

typedef struct {
    Reader *reader;
    json_t *entries;
    Node *nodes; // in the order of `entries`
    GHashTable *by_id;
} Tree;

bool cpuprofile_detect(Bytes head)
{
    return json_detect_key(head, "callFrame");
}

static Node *find_node(const Tree *tree, const json_t *id)
{
    json_int_t key = json_integer_value(id);
    Node *node = json_is_integer(id) ? g_hash_table_lookup(tree->by_id, &key) : NULL;
    if (!node)
        reader_fail(tree->reader, "it refers to a node that the profile does not have");
    return node;
}

// The frame's line is left out: it is where the function begins, not where it was.
static bool read_node(const Tree *tree, size_t index)
{
    json_t *entry = json_array_get(tree->entries, index), *id = json_object_get(entry, "id");
    json_t *call = json_object_get(entry, "callFrame");
    const char *name = json_string_value(json_object_get(call, "functionName"));
    const char *url = json_string_value(json_object_get(call, "url"));
    if (!json_is_integer(id) || !name)
        return reader_fail(tree->reader, "a node needs an id, and a callFrame with a functionName");
    Node *node = &tree->nodes[index];
    *node = (Node){json_integer_value(id), .is_idle = strcmp(name, "(idle)") == 0};
    if (!g_hash_table_add(tree->by_id, node))
        return reader_fail(tree->reader, "an earlier node has the same id");
    if (strcmp(name, "(root)") == 0)
        return true;
    Frame frame = {.function = *name ? name : "(anonymous)", .file = url};
    return (node->frame = reader_frame(tree->reader, &frame)) != NULL;
}

// A node lists its children or, in a trace, names its parent.
static bool link_node(const Tree *tree, size_t index)
{
    json_t *entry = json_array_get(tree->entries, index), *id = json_object_get(entry, "parent");
    if (id && !(tree->nodes[index].parent = find_node(tree, id)))
        return false;
    size_t position;
    json_array_foreach (json_object_get(entry, "children"), position, id) {
        Node *child = find_node(tree, id);
        if (!child)
            return false;
        child->parent = &tree->nodes[index];
    }
    return true;
}

static bool take_hit_count(const Tree *tree, size_t index)
{
    json_t *entry = json_array_get(tree->entries, index);
    tree->nodes[index].samples = json_number_value(json_object_get(entry, "hitCount"));
    return true;
}

static bool add_stack(const Tree *tree, size_t index)
{
    const Node *leaf = &tree->nodes[index];
    if (leaf->samples == 0 || (leaf->is_idle && !tree->reader->options.keep_off_cpu))
        return true;
    size_t depth = 0;
    for (const Node *node = leaf; node; node = node->parent) {
        if (++depth > json_array_size(tree->entries))
            return reader_fail(tree->reader, "it is among its own callers");
        if (node->frame && !reader_push(tree->reader, node->frame))
            return false;
    }
    return reader_add(tree->reader, (Stack){.count = leaf->samples}, LEAF_FIRST);
}

static bool visit_nodes(const Tree *tree, bool (*visit)(const Tree *tree, size_t index))
{
    for (size_t i = 0; i < json_array_size(tree->entries); i++) {
        reader_set_part(tree->reader, "nodes[%zu]", i);
        if (!visit(tree, i))
            return false;
    }
    return true;
}

static bool count_samples(const Tree *tree, const json_t *samples)
{
    if (!samples)
        return visit_nodes(tree, take_hit_count);
    reader_set_part(tree->reader, "samples");
    if (!json_is_array(samples))
        return reader_fail(tree->reader, "this must be an array of the ids of nodes");
    for (size_t i = 0; i < json_array_size(samples); i++) {
        Node *node = find_node(tree, json_array_get(samples, i));
        if (!node)
            return false;
        node->samples++;
    }
    return true;
}

bool cpuprofile_read(Reader *reader)
{
    json_auto_t *root = json_read(reader, reader->input, LIMIT_WHOLE_BYTES);
    if (!root)
        return false;
    json_t *entries = json_object_get(root, "nodes");
    if (!json_is_array(entries))
        return reader_fail(reader, "not a CPU profile of V8: it has no array \"nodes\"");
    if (!reader_spend(reader, json_array_size(entries) * 2 * sizeof(Node)))
        return false;
    g_autofree Node *nodes = g_new0(Node, json_array_size(entries));
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_int64_hash, g_int64_equal);
    Tree tree = {reader, entries, nodes, by_id};
    reader->profile->carries = CARRIES_NAMES;
    return visit_nodes(&tree, read_node) && visit_nodes(&tree, link_node) &&
           count_samples(&tree, json_object_get(root, "samples")) && visit_nodes(&tree, add_stack);
}
