#include "harness/formats/naming.h"

#include "harness/formats/binaries.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Reader *reader;
    AddressKind kind;
    Binaries *binaries;
    // Each takes a frame of the old profile to a GPtrArray of the frames that stand for it.
    GHashTable *callers, *leaves;
} Naming;

static bool find_elf_address(const Naming *naming, const Binary *binary, const Module *module,
                             uint64_t address, uint64_t *elf_address)
{
    *elf_address = address;
    switch (naming->kind) {
    case ADDRESS_IN_MAPPING:
        return address < module->start || address >= module->limit ||
               symbols_address_of_offset(
                   binary->symbols, address - module->start + module->file_offset, elf_address);
    case ADDRESS_IN_FILE:
        if (!symbols_address_of_offset(binary->symbols, address, elf_address))
            *elf_address = address;
        return true;
    case ADDRESS_AT_RUN_TIME:
        return binary->first_address != 0;
    case ADDRESS_FROM_SEGMENT:
        *elf_address += binary->first_address;
        return true;
    }
    return false;
}

// A return address may be past the end of its function, so the byte before it is looked up.
static size_t look_up(Naming *naming, const Frame *frame, bool is_caller, SourceFrame *found)
{
    if (frame->function || !frame->module || frame->address == 0 ||
        (frame->flags & (FRAME_KERNEL | FRAME_ERROR | FRAME_INLINED)))
        return 0;
    const Binary *binary = binaries_find(naming->binaries, frame->module);
    uint64_t address;
    if (!binary || !find_elf_address(naming, binary, frame->module, frame->address, &address))
        return 0;
    size_t depth = symbols_lookup(binary->symbols, address - is_caller, found);
    const Reader *reader = naming->reader;
    const char *prefix =
        reader->profile->carries & CARRIES_NAMES ? reader->options.only_names : NULL;
    return found[0].function && (!prefix || g_str_has_prefix(found[0].function, prefix)) ? depth
                                                                                         : 0;
}

static const GPtrArray *name_frame(Naming *naming, const Frame *frame, bool is_caller)
{
    GHashTable *known = is_caller ? naming->callers : naming->leaves;
    GPtrArray *frames = g_hash_table_lookup(known, frame);
    if (frames)
        return frames;
    frames = g_ptr_array_new();
    g_hash_table_insert(known, (gpointer)frame, frames);

    SourceFrame found[SYMBOLS_MAX_INLINE_DEPTH];
    size_t depth = look_up(naming, frame, is_caller, found);
    for (size_t i = 0; i < MAX(depth, 1); i++) {
        Frame named = *frame;
        if (depth > 0) {
            named.function = found[i].function;
            named.file = found[i].file;
            named.line = found[i].line;
            named.flags |= FRAME_NAMED_BY_US | (i > 0 ? FRAME_INLINED : 0);
        }
        if (!reader_spend(naming->reader, 4 * sizeof named))
            return NULL;
        g_ptr_array_add(frames, (gpointer)profile_frame(naming->reader->profile, &named));
    }
    return frames;
}

// Whether this caller is the code to which a signal handler returns.
static bool is_signal_return(Naming *naming, const Frame *frame, const Frame *callee)
{
    if (!frame->module)
        return false;
    // The vDSO has no file, but nothing else in it has a callee outside it.
    if (strstr(frame->module->path, "vdso"))
        return callee->module != frame->module;
    const Binary *binary = binaries_find(naming->binaries, frame->module);
    uint64_t address;
    Dwarf_Frame *rules;
    if (!binary || !find_elf_address(naming, binary, frame->module, frame->address, &address) ||
        dwarf_cfi_addrframe(binary->unwind_tables, address, &rules) != 0)
        return false;
    bool is_signal_frame = false;
    dwarf_frame_info(rules, NULL, NULL, &is_signal_frame);
    free(rules);
    return is_signal_frame;
}

// If the profiler does not say, a caller's address is taken for a return address: a call has two
// bytes or more, so that is also right where 1 was taken off.
static bool has_return_address(Naming *naming, const Stack *stack, uint32_t index,
                               uint32_t user_depth)
{
    ReturnAddresses given = naming->reader->options.return_addresses;
    if (index + 1 >= user_depth || given == RETURN_ADDRESSES_MINUS_ONE)
        return false;
    bool was_interrupted =
        given == RETURN_ADDRESSES_AS_IS && index + 2 < user_depth &&
        is_signal_return(naming, stack->frames[index + 1], stack->frames[index + 2]);
    return !was_interrupted;
}

static bool name_stack(Naming *naming, const Stack *stack)
{
    uint32_t user_depth = stack->depth;
    while (user_depth > 0 &&
           (stack->frames[user_depth - 1]->flags & (FRAME_KERNEL | FRAME_INLINED)))
        user_depth--;
    for (uint32_t i = 0; i < stack->depth; i++) {
        const GPtrArray *frames =
            name_frame(naming, stack->frames[i], has_return_address(naming, stack, i, user_depth));
        if (!frames || !reader_push_all(naming->reader, (const Frame **)frames->pdata, frames->len))
            return false;
    }
    return reader_add(naming->reader, *stack, ROOT_FIRST);
}

bool naming_apply(Reader *reader)
{
    g_autoptr(Profile) unnamed = reader->profile;
    reader->profile = profile_new();
    profile_merge_header(reader->profile, unnamed);

    GDestroyNotify free_frames = (GDestroyNotify)g_ptr_array_unref;
    g_autoptr(Binaries) binaries = binaries_new(reader->options.binaries);
    g_autoptr(GHashTable) callers = g_hash_table_new_full(NULL, NULL, NULL, free_frames);
    g_autoptr(GHashTable) leaves = g_hash_table_new_full(NULL, NULL, NULL, free_frames);
    Naming naming = {reader, unnamed->addresses, binaries, callers, leaves};
    for (guint i = 0; i < unnamed->stacks->len; i++)
        if (!name_stack(&naming, unnamed->stacks->pdata[i]))
            return false;
    return true;
}
