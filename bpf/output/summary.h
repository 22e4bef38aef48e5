// The counters for people: each process, its share of whole stacks, and why the rest are not.
// Callers free each result.
#pragma once

#include "lib/counters.h"

// For a terminal.
GString *summary_table(const Counters *counters);

// A page of HTML. While the profiler runs, it tells the browser to reload it.
GString *summary_page(const Counters *counters, bool is_running);
