#include "bpf/output/tally.h"

#include <string.h>

typedef struct {
    RawStack stack;
    uint64_t count;
    const Location *locations[];
} Entry;

struct Tally {
    GHashTable *index; // of the entries
    GQueue entries;    // in order of first appearance
};

static guint stack_hash(gconstpointer key)
{
    const RawStack *stack = key;
    uint64_t hash = stack->tid;
    for (size_t i = 0; i < stack->depth; i++)
        hash = (hash ^ hash >> 29 ^ (uintptr_t)stack->locations[i]) * 0x9e3779b97f4a7c15;
    return hash >> 32;
}

static gboolean stack_equal(gconstpointer left, gconstpointer right)
{
    const RawStack *a = left, *b = right;
    return a->pid == b->pid && a->tid == b->tid && a->depth == b->depth &&
           memcmp(a->thread_name, b->thread_name, sizeof a->thread_name) == 0 &&
           memcmp(a->locations, b->locations, a->depth * sizeof *a->locations) == 0;
}

Tally *tally_new(void)
{
    Tally *tally = g_new0(Tally, 1);
    tally->index = g_hash_table_new(stack_hash, stack_equal);
    return tally;
}

void tally_free(Tally *tally)
{
    if (!tally)
        return;
    g_hash_table_unref(tally->index);
    g_queue_clear_full(&tally->entries, g_free);
    g_free(tally);
}

void tally_add(Tally *tally, const RawStack *stack)
{
    Entry *entry = g_hash_table_lookup(tally->index, stack);
    if (!entry) {
        size_t size = stack->depth * sizeof *stack->locations;
        entry = g_malloc(sizeof *entry + size);
        *entry = (Entry){*stack, 0};
        entry->stack.locations = memcpy(entry->locations, stack->locations, size);
        g_hash_table_add(tally->index, entry);
        g_queue_push_tail(&tally->entries, entry);
    }
    entry->count++;
}

// What is inlined into an interpreter works for the script's frame, and has not called it.
static size_t frames_to_show(const Entry *entry, size_t index)
{
    bool runs_script = index > 0 && entry->locations[index - 1]->is_script;
    return runs_script ? 1 : entry->locations[index]->frame_count;
}

void tally_move_to_profile(Tally *tally, Profile *profile)
{
    g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(Frame *));
    g_hash_table_remove_all(tally->index);
    for (Entry *entry; (entry = g_queue_pop_head(&tally->entries)); g_free(entry)) {
        g_array_set_size(frames, 0);
        for (size_t i = entry->stack.depth; i-- > 0;)
            g_array_append_vals(frames, entry->locations[i]->frames, frames_to_show(entry, i));
        Stack stack = {
            .frames = (const Frame *const *)frames->data,
            .depth = frames->len,
            .pid = entry->stack.pid,
            .tid = entry->stack.tid,
            .thread_name = *entry->stack.thread_name ? entry->stack.thread_name : NULL,
            .count = (double)entry->count,
        };
        profile_add(profile, &stack);
    }
}
