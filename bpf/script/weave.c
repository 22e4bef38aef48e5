#include "bpf/script/weave.h"

// On its way in and out, the evaluator has no frame of the script, and calls only small helpers.
enum {
    MOST_CALLEES_WITHOUT_FRAME = 1
};

typedef struct {
    const struct script_frame *frames;
    size_t count;
    const Unwound *native;
    const InterpreterFile *interpreter;
    WovenFrame *woven; // one for each of `frames`
} Loom;

// The first native frame from `index` on that is the evaluator's; or the depth.
static size_t next_evaluator(const Loom *loom, size_t index)
{
    const Unwound *native = loom->native;
    while (index < native->depth &&
           !python_evaluates_at(loom->interpreter, native->frames[index].address))
        index++;
    return MIN(index, native->depth);
}

// Frames share the anchor of the next one in their chain that has one.
static void place_by_anchors(const Loom *loom)
{
    const Unwound *native = loom->native;
    size_t first = 0, host = 0;
    for (size_t i = 0; i < loom->count; i++) {
        const struct script_frame *frame = &loom->frames[i];
        bool ends_chain = i + 1 == loom->count || frame[1].chain != frame->chain;
        if (!frame->anchor && !ends_chain)
            continue;
        uint64_t anchor = frame->anchor ? frame->anchor : UINT64_MAX;
        while (host + 1 < native->depth && anchor >= native->frames[host + 1].sp)
            host++;
        // Where the outermost native frame ends is not known.
        for (; first <= i; first++)
            loom->woven[first].host = host + 1 < native->depth ? host : native->depth;
        if (ends_chain)
            host = 0;
    }
}

// Each frame has a call of the evaluator to itself, except a generator that `throw` passes through.
// Returns whether frames and calls agree.
static bool place_by_count(const Loom *loom)
{
    size_t depth = loom->native->depth, calls = 0;
    for (size_t i = next_evaluator(loom, 0); i < depth; i = next_evaluator(loom, i + 1))
        calls++;
    bool is_whole = loom->native->outcome == UNWIND_OK;
    size_t host = next_evaluator(loom, 0), surplus = loom->count - MIN(calls, loom->count);
    bool is_between_frames = calls == loom->count + 1 && host <= MOST_CALLEES_WITHOUT_FRAME;
    if (is_whole && is_between_frames)
        host = next_evaluator(loom, host + 1);
    for (size_t i = 0; i < loom->count; i++) {
        loom->woven[i].host = host;
        size_t next = next_evaluator(loom, host + 1);
        if (surplus > 0 && loom->frames[i].is_waiting)
            surplus--;
        else if (next < depth || !is_whole)
            host = next;
    }
    if (loom->count > 1 && loom->frames[loom->count - 1].is_waiting)
        return false; // 3.9 does not link such a generator to its caller
    // Frames that are left over may be run by a cold part that has no symbol. Or they are those of
    // a subinterpreter that this thread has made, and another is running.
    if (is_whole && surplus > 0 && loom->frames[0].chain != loom->frames[loom->count - 1].chain)
        return false;
    return calls <= loom->count || (is_between_frames && loom->count > 0);
}

// Calls of the evaluator beyond the last frame do not count: a greenlet's stack has those of its
// maker. The frames must be in order.
static bool has_frames_for_each_call(const Loom *loom)
{
    size_t depth = loom->native->depth, call = next_evaluator(loom, 0);
    if (loom->count == 0)
        return call == depth;
    if (call <= MOST_CALLEES_WITHOUT_FRAME)
        call = next_evaluator(loom, call + 1);
    for (size_t i = 0; i < loom->count && loom->woven[i].host < depth; i++) {
        if (call < loom->woven[i].host)
            return false;
        if (call == loom->woven[i].host)
            call = next_evaluator(loom, call + 1);
    }
    return true;
}

// The chains of several interpreters may alternate. The sort is stable, and free for a single one.
static void sort_by_host(WovenFrame *frames, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        WovenFrame frame = frames[i];
        size_t at = i;
        for (; at > 0 && frames[at - 1].host > frame.host; at--)
            frames[at] = frames[at - 1];
        frames[at] = frame;
    }
}

void weave(const ScriptStack *script, const Unwound *native, const InterpreterFile *interpreter,
           ScriptFunctions *functions, Weave *result)
{
    Loom loom = {script->frames, MIN(script->count, MAX_SCRIPT_FRAMES), native, interpreter,
                 result->frames};
    result->outcome = loom.count < script->count ? SCRIPT_TRUNCATED : script->outcome;
    for (size_t i = 0; i < loom.count; i++) {
        const struct script_frame *frame = &loom.frames[i];
        loom.woven[i].location = frame->code ? script_functions_locate(functions, frame) : NULL;
        if (frame->code && !loom.woven[i].location) {
            result->outcome = SCRIPT_TORN;
            loom.count = i;
        }
    }
    bool lacks_none;
    if (interpreter->interpreter.python.instruction_step) {
        lacks_none = place_by_count(&loom);
    } else {
        place_by_anchors(&loom);
        sort_by_host(loom.woven, loom.count);
        lacks_none = has_frames_for_each_call(&loom);
    }
    if (!lacks_none && (result->outcome == SCRIPT_COMPLETE || result->outcome == SCRIPT_NO_FRAMES))
        result->outcome = SCRIPT_TORN;
    result->count = 0;
    for (size_t i = 0; i < loom.count; i++)
        if (loom.woven[i].location)
            result->frames[result->count++] = loom.woven[i];
}
