#include "lib/profile.h"

#include <string.h>

struct ProfileTables {
    GStringChunk *strings;
    GHashTable *modules, *frames, *stacks;
    GPtrArray *copied_frames; // room for profile_add_copy() to work in
};

static uint64_t mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * 0x9e3779b97f4a7c15;
    return hash ^ (hash >> 32);
}

static guint module_hash(gconstpointer key)
{
    const Module *module = key;
    return mix(mix(mix(0, (uintptr_t)module->path), (uintptr_t)module->build_id), module->start);
}

static gboolean module_equal(gconstpointer left, gconstpointer right)
{
    const Module *a = left, *b = right;
    return a->path == b->path && a->build_id == b->build_id && a->start == b->start &&
           a->limit == b->limit && a->file_offset == b->file_offset;
}

static guint frame_hash(gconstpointer key)
{
    const Frame *frame = key;
    uint64_t hash = mix(mix(0, (uintptr_t)frame->function), (uintptr_t)frame->module);
    return mix(mix(mix(hash, (uintptr_t)frame->file), frame->address), frame->line);
}

static gboolean frame_equal(gconstpointer left, gconstpointer right)
{
    const Frame *a = left, *b = right;
    return a->function == b->function && a->module == b->module && a->file == b->file &&
           a->address == b->address && a->line == b->line && a->flags == b->flags;
}

static guint stack_hash(gconstpointer key)
{
    const Stack *stack = key;
    uint64_t hash = mix(mix(mix(0, stack->pid), stack->tid), (uintptr_t)stack->thread_name);
    for (uint32_t i = 0; i < stack->depth; i++)
        hash = mix(hash, (uintptr_t)stack->frames[i]);
    return hash;
}

static gboolean stack_equal(gconstpointer left, gconstpointer right)
{
    const Stack *a = left, *b = right;
    return a->depth == b->depth && a->pid == b->pid && a->tid == b->tid &&
           a->thread_name == b->thread_name &&
           (a->depth == 0 || memcmp(a->frames, b->frames, a->depth * sizeof *a->frames) == 0);
}

Profile *profile_new(void)
{
    Profile *profile = g_new0(Profile, 1);
    profile->stacks = g_ptr_array_new_with_free_func(g_free);
    profile->timing.intervals = g_array_new(FALSE, FALSE, sizeof(Interval));
    profile->tables = g_new(ProfileTables, 1);
    *profile->tables = (ProfileTables){
        .strings = g_string_chunk_new(16384),
        .modules = g_hash_table_new_full(module_hash, module_equal, g_free, NULL),
        .frames = g_hash_table_new_full(frame_hash, frame_equal, g_free, NULL),
        .stacks = g_hash_table_new(stack_hash, stack_equal),
        .copied_frames = g_ptr_array_new(),
    };
    return profile;
}

void profile_free(Profile *profile)
{
    if (!profile)
        return;
    g_ptr_array_unref(profile->tables->copied_frames);
    g_hash_table_unref(profile->tables->stacks);
    g_hash_table_unref(profile->tables->frames);
    g_hash_table_unref(profile->tables->modules);
    g_string_chunk_free(profile->tables->strings);
    g_free(profile->tables);
    g_ptr_array_unref(profile->stacks);
    g_array_unref(profile->timing.intervals);
    g_free(profile);
}

const char *profile_string(Profile *profile, const char *text)
{
    return text ? g_string_chunk_insert_const(profile->tables->strings, text) : NULL;
}

static const void *intern(GHashTable *table, const void *value, size_t size)
{
    void *stored = g_hash_table_lookup(table, value);
    if (!stored) {
        stored = g_memdup2(value, size);
        g_hash_table_add(table, stored);
    }
    return stored;
}

const Module *profile_module(Profile *profile, const Module *module)
{
    if (!module)
        return NULL;
    Module own = *module;
    own.path = profile_string(profile, module->path);
    own.build_id = profile_string(profile, module->build_id);
    return intern(profile->tables->modules, &own, sizeof own);
}

const Frame *profile_frame(Profile *profile, const Frame *frame)
{
    if (!frame)
        return NULL;
    Frame own = *frame;
    own.function = profile_string(profile, frame->function);
    own.file = profile_string(profile, frame->file);
    // A module that is ours already is found by its pointers, without hashing its strings.
    if (own.module && g_hash_table_lookup(profile->tables->modules, own.module) != own.module)
        own.module = profile_module(profile, frame->module);
    return intern(profile->tables->frames, &own, sizeof own);
}

void profile_add(Profile *profile, const Stack *stack)
{
    Stack key = *stack;
    key.thread_name = profile_string(profile, stack->thread_name);
    profile->samples += stack->count;

    Stack *stored = g_hash_table_lookup(profile->tables->stacks, &key);
    if (stored) {
        stored->count += stack->count;
        stored->value += stack->value;
        timestamps_merge(&stored->timestamps, &stack->timestamps);
        return;
    }
    size_t frames_size = key.depth * sizeof *key.frames;
    stored = g_malloc(sizeof *stored + frames_size);
    *stored = key;
    stored->frames = (const Frame *const *)(stored + 1);
    if (frames_size > 0)
        memcpy(stored + 1, key.frames, frames_size);
    g_hash_table_add(profile->tables->stacks, stored);
    g_ptr_array_add(profile->stacks, stored);
}

void profile_add_copy(Profile *profile, const Stack *stack)
{
    GPtrArray *frames = profile->tables->copied_frames;
    g_ptr_array_set_size(frames, 0);
    for (uint32_t i = 0; i < stack->depth; i++)
        g_ptr_array_add(frames, (gpointer)profile_frame(profile, stack->frames[i]));
    Stack copy = *stack;
    copy.frames = (const Frame *const *)frames->pdata;
    profile_add(profile, &copy);
}

void profile_merge_header(Profile *profile, const Profile *other)
{
    if (profile->stacks->len == 0) {
        profile->format = other->format;
        profile->carries = other->carries;
        profile->has_place_for_lines = other->has_place_for_lines;
        profile->period_ns = other->period_ns;
        profile->addresses = other->addresses;
        profile->timing.carries_period = other->timing.carries_period;
        profile->timing.carries_times = other->timing.carries_times;
        profile->timing.timestamps_are_dates = other->timing.timestamps_are_dates;
        profile->timing.period_is_inferred = other->timing.period_is_inferred;
    } else if (other->stacks->len > 0) {
        // A file about threads that have ended may name none, which says nothing of the format.
        unsigned thread_names = (profile->carries | other->carries) & CARRIES_THREAD_NAMES;
        profile->carries = (profile->carries & other->carries) | thread_names;
    }
    profile->guesses_threads |= other->guesses_threads;
    timing_merge(&profile->timing, &other->timing);
}

void profile_merge(Profile *profile, const Profile *other)
{
    profile_merge_header(profile, other);
    for (guint i = 0; i < other->stacks->len; i++)
        profile_add_copy(profile, other->stacks->pdata[i]);
}
