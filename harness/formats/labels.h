// The labels of pprof and Prometheus, and the attributes of OTLP, that say whose sample it is.
#pragma once

#include "lib/profile.h"

// Puts a label's value, which is `text` or else `number`, into the sample. Returns what such a
// label carries: CARRIES_PIDS, CARRIES_TIDS, CARRIES_THREAD_NAMES, or 0 for any other key.
unsigned labels_apply(Stack *sample, const char *key, const char *text, int64_t number);

// Reads async-profiler's "[NAME tid=42]" or "[tid=42]", and cuts `text` down to the name, which
// `sample` then borrows. Returns what it carries: 0, and no change, for any other text.
unsigned labels_apply_thread(Stack *sample, char *text);
