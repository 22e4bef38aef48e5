// A point in time, on the two clocks that profiles use.
#pragma once

#include <stdint.h>

// Both are 0 if it is not known.
typedef struct {
    int64_t real_ns; // since 1970
    int64_t monotonic_ns;
} Moment;

Moment moment_now(void);
