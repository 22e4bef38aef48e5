#include "harness/judge/aspect.h"

// Each is defined in the file that inspects it. They appear in results in this order.
const Aspect *const aspects[] = {
    // ---- Stacks

    // ---- The profile's own values

    NULL,
};
