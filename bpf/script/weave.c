#include "bpf/script/weave.h"

// The frames up to the next one that has an anchor share it.
static size_t measure_group(const ScriptStack *stack, uint64_t *anchor)
{
    for (size_t i = 0; i < stack->count; i++)
        if ((*anchor = stack->frames[i].anchor))
            return i + 1;
    *anchor = UINT64_MAX;
    return stack->count;
}

size_t weave_take(Weave *weave, const Unwound *native, size_t index, const Location **locations)
{
    ScriptStack *rest = &weave->rest;
    size_t taken = 0;
    // Where the outermost native frame ends is not known.
    while (rest->count > 0 && index + 1 != native->depth) {
        uint64_t anchor;
        size_t size = measure_group(rest, &anchor);
        if (index < native->depth && anchor >= native->frames[index + 1].sp)
            break;
        for (; size > 0; size--, rest->count--, rest->frames++) {
            if (!rest->frames->code)
                continue;
            if (!(locations[taken] = script_functions_locate(weave->functions, rest->frames))) {
                *rest = (ScriptStack){.outcome = SCRIPT_TORN};
                return taken;
            }
            taken++;
        }
    }
    return taken;
}
