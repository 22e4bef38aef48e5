// Samples for the CPU times of a profile that has no counts.
#pragma once

#include "harness/formats/reader.h"

// Notes the period that a profile states, unless it is 0 or only fills the field.
void weights_state_period(Reader *reader, uint64_t period_ns, bool has_counts);

// The count to add for a time. With no period and no rate it is provisional.
double weights_of_time(Reader *reader, double time_ns);

// Infers a period from the times so far, and corrects the provisional counts by it. Call it before
// adding a count that is no time.
void weights_settle(Reader *reader);
