// A YAML file as a tree that remembers lines, for expectations and adapters. Loading refuses
// duplicate keys, and files past the limits on size, nesting and aliases.
#pragma once

#include "lib/error.h"

#include <stdint.h>

enum {
    YAML_MAX_FILE_BYTES = 1 << 20,
    YAML_MAX_NESTING = 32,
    YAML_MAX_EXPANDED_BYTES = 8 << 20, // of the tree, with each alias spelt out
};

typedef enum {
    NODE_TEXT,
    NODE_LIST,
    NODE_MAP
} NodeKind;

typedef struct {
    NodeKind kind;
    const char *path;
    size_t line;
    const char *key;     // if it is the value in a map; else NULL
    const char *label;   // that key as the file spells it, for errors
    const char *text;    // of a NODE_TEXT
    bool is_null;        // that text is null or ~, with no quotes
    GPtrArray *children; // of YamlNode, for the other kinds
} YamlNode;

// The root is a map, and owns all below it.
YamlNode *yaml_tree_load(const char *path, GError **error);
YamlNode *yaml_tree_parse(const char *path, const char *text, GError **error);
void yaml_tree_free(YamlNode *root);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YamlNode, yaml_tree_free)

// Adds a node that `root` owns, and that is in no map yet. It borrows the strings of `like`, and
// has a list of its own of the same children.
YamlNode *yaml_tree_add(YamlNode *root, const YamlNode *like);

// "PATH:LINE: message" for this node. Returns false.
bool yaml_fail(const YamlNode *node, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);

// The same for a `word` that is not among the `known` ones, which it lists, the nearest first.
bool yaml_fail_unknown(const YamlNode *node, const char *what, const char *word,
                       const char *const *known, GError **error);

// One row for each key that a map may have; a row of zeroes ends the table. `read` gets the
// address of the field at `offset` in the target.
typedef struct {
    const char *key;
    bool (*read)(const YamlNode *value, void *field, GError **error);
    size_t offset;
} YamlKey;

// An unknown key is an error that names the nearest and the allowed ones.
bool yaml_read_map(const YamlNode *map, const YamlKey *keys, void *target, GError **error);

// The value of `key`, or NULL.
const YamlNode *yaml_find(const YamlNode *map, const char *key);

// Readers for YamlKey.read; each comment gives the type of the field.
bool yaml_read_text(const YamlNode *value, void *field, GError **error);      // char *
bool yaml_read_texts(const YamlNode *value, void *field, GError **error);     // GStrv, from a list
bool yaml_read_unsigned(const YamlNode *value, void *field, GError **error);  // unsigned
bool yaml_read_number(const YamlNode *value, void *field, GError **error);    // double
bool yaml_read_flag(const YamlNode *value, void *field, GError **error);      // bool
bool yaml_read_abilities(const YamlNode *value, void *field, GError **error); // unsigned

// One of the words, as its index. `what` says in an error what they name.
bool yaml_read_choice(const YamlNode *value, const char *what, const char *const *names,
                      unsigned *index, GError **error);

// A list of words as a set: bit i stands for name i. `what` says in an error what they name.
bool yaml_read_bits(const YamlNode *value, const char *what, const char *const *names,
                    unsigned *bits, GError **error);
