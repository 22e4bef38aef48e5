#include "lib/symbols/code_names.h"

#include <glib.h>

typedef struct {
    uint64_t start; // first, because a piece is its own key
    uint64_t end;
    const char *name;
    uint64_t number; // of the entry that it is a part of
    uint64_t entry_start;
} Piece;

struct CodeNames {
    GTree *pieces; // that do not overlap
    GStringChunk *texts;
    uint64_t count;
};

static int compare_addresses(const void *first, const void *second, void *unused)
{
    (void)unused;
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

CodeNames *code_names_new(void)
{
    CodeNames *names = g_new(CodeNames, 1);
    *names = (CodeNames){g_tree_new_full(compare_addresses, NULL, g_free, NULL),
                         g_string_chunk_new(4096), 0};
    return names;
}

void code_names_free(CodeNames *names)
{
    g_tree_unref(names->pieces);
    g_string_chunk_free(names->texts);
    g_free(names);
}

static Piece *last_piece_up_to(const CodeNames *names, uint64_t address)
{
    GTreeNode *after = g_tree_upper_bound(names->pieces, &address);
    GTreeNode *node = after ? g_tree_node_previous(after) : g_tree_node_last(names->pieces);
    return node ? g_tree_node_key(node) : NULL;
}

static void insert_piece(CodeNames *names, Piece piece)
{
    g_tree_replace(names->pieces, g_memdup2(&piece, sizeof piece), NULL);
}

void code_names_add(CodeNames *names, uint64_t start, uint64_t size, const char *name)
{
    uint64_t end = start + size;
    if (end <= start || !name[0])
        return;
    for (Piece *old; (old = last_piece_up_to(names, end - 1)) && old->end > start;) {
        if (old->end > end)
            insert_piece(names, (Piece){end, old->end, old->name, old->number, old->entry_start});
        if (old->start < start)
            old->end = start;
        else
            g_tree_remove(names->pieces, old);
    }
    insert_piece(names, (Piece){start, end, g_string_chunk_insert_const(names->texts, name),
                                names->count++, start});
}

void code_names_forget_all(CodeNames *names)
{
    g_tree_remove_all(names->pieces);
}

uint64_t code_names_count(const CodeNames *names)
{
    return names->count;
}

const char *code_names_find(const CodeNames *names, uint64_t address, uint64_t count,
                            uint64_t *start)
{
    const Piece *piece = last_piece_up_to(names, address);
    if (!piece || address >= piece->end || piece->number >= count)
        return NULL;
    if (start)
        *start = piece->entry_start;
    return piece->name;
}
