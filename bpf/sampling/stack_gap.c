#include "bpf/sampling/stack_gap.h"

enum {
    MIN_GAP_SIZE = 32 << 10,
    MAX_OVERSHOOT = 128 << 10,
    MARGIN = 1024, // saved registers lie at the ends of a frame
};

static uint64_t chunk_floor(uint64_t address)
{
    return address - address % STACK_CHUNK_SIZE;
}

// A guard is the word near a frame's stack pointer that holds the return address into that frame.
static bool find_guard(const ThreadState *thread, const Unwound *unwound, size_t index,
                       struct stack_guard *guard)
{
    const Arch *arch = thread->arch;
    const UnwoundFrame *frame = &unwound->frames[index];
    // A call pushes it; without such calls, the callee stores it low in its own frame.
    bool call_pushes = arch_call_pushes(arch);
    uint64_t slot = call_pushes ? frame->sp - arch->word_size : frame[-1].sp;
    for (uint64_t end = MIN(slot + MARGIN, frame->sp), word; slot < end; slot += arch->word_size) {
        if (stack_copy_read(&thread->stack, slot, sizeof word, &word) != UNWIND_OK)
            return false;
        if ((uint32_t)word == (uint32_t)(frame->address + 1)) {
            *guard = (struct stack_guard){slot, word};
            return true;
        }
    }
    return false;
}

// The index of the caller of the largest frame.
static size_t above_largest_frame(const Unwound *unwound)
{
    size_t found = 0;
    uint64_t largest = 0;
    for (size_t i = 1; i < unwound->depth; i++) {
        const UnwoundFrame *frame = &unwound->frames[i];
        if (frame->sp > frame[-1].sp && frame->sp - frame[-1].sp > largest) {
            largest = frame->sp - frame[-1].sp;
            found = i;
        }
    }
    return largest >= MIN_GAP_SIZE ? found : 0;
}

// Whether the copy went on far beyond the root, as it does from a coroutine's stack that happens to
// lie below its thread's.
static bool has_overshot(const ThreadState *thread, const Unwound *unwound)
{
    return unwound->outcome == COUNTER_UNWIND_COMPLETE && unwound->depth > 0 &&
           thread->stack.omitted[1].start > unwound->frames[unwound->depth - 1].sp + MAX_OVERSHOOT;
}

bool stack_gap_find(const ThreadState *thread, const Unwound *unwound, struct stack_gap *gap)
{
    *gap = (struct stack_gap){.top_is_wrong = has_overshot(thread, unwound)};
    if (gap->top_is_wrong)
        return true;
    bool is_too_deep = unwound->depth == UNWIND_MAX_FRAMES;
    size_t caller = is_too_deep ? unwound->depth - 1 : above_largest_frame(unwound);
    if (caller == 0 || !find_guard(thread, unwound, caller, &gap->guards[0]))
        return false;
    if (caller == 1 || !find_guard(thread, unwound, caller - 1, &gap->guards[1]))
        gap->guards[1] = gap->guards[0];
    uint64_t low = unwound->frames[caller - 1].sp, high = unwound->frames[caller].sp;
    gap->start = chunk_floor((is_too_deep ? high : low) + MARGIN + STACK_CHUNK_SIZE);
    gap->end = is_too_deep ? UINT64_MAX : chunk_floor(high - MARGIN);
    return true;
}
