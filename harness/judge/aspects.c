#include "harness/judge/aspect.h"
#include "harness/judge/stack_aspects.h"

// Each is defined in the file that inspects it. They appear in results in this order.
const Aspect *const aspects[] = {
    // ---- Stacks
    &entry_point_aspect,
    &call_chain_aspect,
    &kernel_stack_aspect,
    &source_lines_aspect,

    // ---- The profile's own values

    NULL,
};
