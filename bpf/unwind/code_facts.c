#include "bpf/unwind/code_facts.h"

#include <glib.h>

enum {
    LONGEST_FUNCTION = 256 << 10, // HotSpot's interpreter is one
    STEP = 2048,
    LONGEST_ENTRY = 96, // a JIT checks the receiver, or for a deoptimisation, before its prologue
};

static bool read_window(const CodeSource *source, uint64_t address, CodeWindow *window)
{
    uint64_t before = MIN(address - source->low, CODE_WINDOW_REACH);
    uint64_t after = MIN(source->high - address, CODE_WINDOW_REACH);
    return source->read(source->context, address - before,
                        window->bytes + CODE_WINDOW_REACH - before, before + after);
}

static void find_prologue(const Arch *arch, const CodeSource *source, uint64_t address,
                          CodeFacts *facts)
{
    uint64_t low = address - MIN(address - source->low, LONGEST_FUNCTION);
    facts->reach = address - low;
    for (uint64_t end = address; end > low;) {
        uint8_t bytes[STEP];
        uint64_t start = end - MIN(end - low, STEP);
        size_t offset;
        if (!source->read(source->context, start, bytes, end - start))
            return;
        FrameMark mark = arch->last_frame_mark(bytes, end - start, &offset);
        // Padding ends another function only where we do not know that this one goes on.
        if (mark == MARK_PADDING && source->low_is_start) {
            end = start + offset;
        } else if (mark != MARK_NONE) {
            facts->keeps_frame = mark == MARK_FRAME_POINTER;
            facts->reach = address - start - offset;
            return;
        } else {
            end = start > low ? start + LONGEST_FRAME_MARK : low;
        }
    }
}

static bool makes_no_room(const Arch *arch, const CodeSource *source, uint64_t address)
{
    uint8_t bytes[STEP];
    size_t size = address - source->low;
    return source->low_is_start && size <= sizeof bytes &&
           source->read(source->context, source->low, bytes, size) &&
           !arch->makes_room(bytes, size);
}

CodeFacts code_facts_find(const Arch *arch, const CodeSource *source, uint64_t address)
{
    CodeWindow window = {0};
    if (!arch->last_frame_mark || address < source->low || address > source->high ||
        !read_window(source, address, &window))
        return (CodeFacts){0};
    CodeFacts facts = {
        .is_known = true, .edge = arch->frame_edge(&window), .has_start = source->low_is_start};
    facts.follows_call = arch->follows_call(&window, &facts.call_distance);
    facts.returns_plainly = arch->returns_plainly(&window, &facts.pushed_words);
    find_prologue(arch, source, address, &facts);
    facts.sets_up_at_entry = facts.has_start && facts.keeps_frame &&
                             address - facts.reach - source->low <= LONGEST_ENTRY;
    facts.makes_no_room = !facts.keeps_frame && makes_no_room(arch, source, address);
    return facts;
}
