// The elapsed time inside and outside a workload's phases. For a truth that did not measure it,
// each of these gives the most that it can have been.
#pragma once

#include "harness/model/truth.h"

// Summed over the phase's threads. Infinite if the truth has no times at all.
double phase_times_wall_ns(const Truth *truth, const TruthPhase *phase);

// How many times longer than its CPU time the work took.
double phase_times_stretch(const Truth *truth);

// The time in which a thread ran or waited outside all phases, and not to warm up: start-up, the
// gate, a runtime's compiler and collector. It is summed over the threads.
double phase_times_outside_ns(const Truth *truth);
