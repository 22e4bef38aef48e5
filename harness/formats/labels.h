// The labels of pprof and Prometheus, and the attributes of OTLP, that say whose sample it is.
#pragma once

#include "lib/profile.h"

// Puts a label's value, which is `text` or else `number`, into the sample. Returns what such a
// label carries: CARRIES_PIDS, CARRIES_TIDS, CARRIES_THREAD_NAMES, or 0 for any other key.
unsigned labels_apply(Stack *sample, const char *key, const char *text, int64_t number);
