// Samples for the CPU times of a profile that has no counts.
#pragma once

#include "harness/formats/reader.h"

// Notes the period that a profile states, unless it is 0 or only fills the field.
void weights_state_period(Reader *reader, uint64_t period_ns, bool has_counts);

// Gives the sample this value, and the draws that it stands for. With no period those are
// provisional.
void weights_set_time(Reader *reader, Stack *sample, double time_ns);

// Infers a period from the times so far, and works out the draws from the values. Call it before
// adding a count that is no time.
void weights_settle(Reader *reader);
