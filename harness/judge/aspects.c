#include "harness/judge/aspect.h"
#include "harness/judge/stack_aspects.h"
#include "harness/judge/value_aspects.h"

// Each is defined in the file that inspects it. They appear in results in this order.
const Aspect *const aspects[] = {
    // ---- Stacks
    &entry_point_aspect,
    &call_chain_aspect,
    &kernel_stack_aspect,
    &source_lines_aspect,

    // ---- The profile's own values
    &period_aspect,
    &times_aspect,
    &thread_ids_aspect,
    &mappings_aspect,

    NULL,
};
