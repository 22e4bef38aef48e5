#include "bpf/unwind/stack_copy.h"

#include <glib.h>
#include <string.h>

Counter stack_copy_read(const StackCopy *stack, uint64_t address, size_t size, uint64_t *value)
{
    *value = 0;
    for (size_t i = 0; i < stack->piece_count; i++) {
        const StackPiece *piece = &stack->pieces[i];
        uint64_t offset = address - piece->address;
        if (offset >= piece->size || piece->size - offset < size)
            continue;
        const uint8_t *bytes = stack->bytes + piece->position + offset;
        if (size == sizeof *value) // a constant size compiles to one load
            memcpy(value, bytes, sizeof *value);
        else
            memcpy(value, bytes, size);
        return UNWIND_OK;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(stack->omitted); i++)
        if (address + size > stack->omitted[i].start && address < stack->omitted[i].end)
            return COUNTER_UNWIND_TRUNCATED;
    return COUNTER_UNWIND_STACK_UNREADABLE;
}

bool stack_copy_has_link(const StackCopy *stack, uint64_t frame)
{
    for (size_t i = 0; i < stack->link_count; i++)
        if (stack->links[i] == frame)
            return true;
    return false;
}

uint64_t stack_copy_real_return(const StackCopy *stack, uint64_t cfa, uint64_t found)
{
    for (size_t i = 0; i < stack->probe_count; i++) {
        const struct return_probe *probe = &stack->probes[i];
        // A call has pushed one word at most.
        if (found == probe->trampoline && cfa - probe->entry_sp <= sizeof(uint64_t))
            return probe->return_address;
    }
    return found;
}
