// V8's .cpuprofile, as `node --cpu-prof` and Chrome's DevTools write it: a tree of calls.
#include "harness/formats/cpuprofile.h"

#include "harness/formats/json.h"
#include "harness/formats/readers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_INTERVALS = 10 // in usual ones; for any longer, the thread was not running
};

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
    Stack owner;
} Tree;

typedef struct {
    double time_us;
    Node *node;
} Tick;

bool cpuprofile_detect(Bytes head)
{
    return json_detect_key(head, "nodes") || json_detect_key(head, "head");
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
    Stack sample = tree->owner;
    sample.count = leaf->samples;
    return reader_add(tree->reader, sample, LEAF_FIRST);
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

static int compare_numbers(const void *left, const void *right)
{
    double one = *(const double *)left, other = *(const double *)right;
    return (one > other) - (one < other);
}

static int compare_ticks(const void *left, const void *right)
{
    return compare_numbers(&((const Tick *)left)->time_us, &((const Tick *)right)->time_us);
}

static double usual_interval_us(const Tick *ticks, size_t count)
{
    g_autofree double *intervals = g_new(double, count - 1);
    for (size_t i = 0; i + 1 < count; i++)
        intervals[i] = ticks[i + 1].time_us - ticks[i].time_us;
    qsort(intervals, count - 1, sizeof *intervals, compare_numbers);
    return fmax(intervals[(count - 2) / 2], 1);
}

// A sample lasts until the next. Their number is shared out by that, so that none is made up.
static void weigh_by_time(const Tree *tree, Tick *ticks, size_t count, double end_us)
{
    qsort(ticks, count, sizeof *ticks, compare_ticks); // V8 writes some out of order
    double usual_us = usual_interval_us(ticks, count), total = 0;
    for (size_t i = 0; i < count; i++) {
        double length_us = (i + 1 < count ? ticks[i + 1].time_us : end_us) - ticks[i].time_us;
        double intervals = fmin(fmax(round(length_us / usual_us), 1), LONGEST_INTERVALS);
        ticks[i].node->samples += intervals;
        total += intervals;
    }
    for (size_t i = 0; i < json_array_size(tree->entries); i++)
        tree->nodes[i].samples = tree->nodes[i].samples * (double)count / total;
    tree->reader->profile->timing.is_weighed_by_time |= total != (double)count;
}

static bool count_samples(const Tree *tree, const json_t *root)
{
    json_t *samples = json_object_get(root, "samples"),
           *deltas = json_object_get(root, "timeDeltas");
    if (!samples)
        return visit_nodes(tree, take_hit_count);
    reader_set_part(tree->reader, "samples");
    if (!json_is_array(samples))
        return reader_fail(tree->reader, "this must be an array of the ids of nodes");
    size_t count = json_array_size(samples);
    if (!reader_spend(tree->reader, count * 3 * sizeof(Tick)))
        return false;
    g_autofree Tick *ticks = g_new(Tick, count);
    double time_us = json_number_value(json_object_get(root, "startTime"));
    for (size_t i = 0; i < count; i++) {
        time_us += json_number_value(json_array_get(deltas, i));
        ticks[i] = (Tick){time_us, find_node(tree, json_array_get(samples, i))};
        if (!ticks[i].node)
            return false;
    }
    // At a known rate a long interval is a pause or lost samples, and weights would hide either.
    if (tree->reader->options.period_ns == 0 && count > 1 && json_array_size(deltas) == count)
        weigh_by_time(tree, ticks, count, json_number_value(json_object_get(root, "endTime")));
    else
        for (size_t i = 0; i < count; i++)
            ticks[i].node->samples++;
    return true;
}

bool cpuprofile_add(Reader *reader, const json_t *root, Stack owner)
{
    json_t *entries = json_object_get(root, "nodes");
    if (!json_is_array(entries))
        return reader_fail(reader, "not a CPU profile of V8: it has no array \"nodes\"");
    if (!reader_spend(reader, json_array_size(entries) * 2 * sizeof(Node)))
        return false;
    g_autofree Node *nodes = g_new0(Node, json_array_size(entries));
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_int64_hash, g_int64_equal);
    Tree tree = {reader, entries, nodes, by_id, owner};
    reader->profile->carries |= CARRIES_NAMES;
    return visit_nodes(&tree, read_node) && visit_nodes(&tree, link_node) &&
           count_samples(&tree, root) && visit_nodes(&tree, add_stack);
}

bool cpuprofile_read(Reader *reader)
{
    json_auto_t *root = json_read(reader, reader->input, LIMIT_WHOLE_BYTES);
    return root && cpuprofile_add(reader, root, (Stack){0});
}
