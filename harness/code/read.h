// Reads a workload's own code from its files. It shares nothing with lib/symbols, so that a fault
// in the reference profiler's look-ups cannot vouch for itself.
#pragma once

#include "harness/model/code.h"
#include "harness/model/expectation.h"
#include "lib/error.h"
#include "lib/profile.h"

// `paths` are the program and its parts, as from workload_binaries(). A part that is no ELF file is
// passed over; a file that cannot be opened is an error.
Code *code_read(const char *const *paths, GError **error);

#define CODE_GRAPH_SUFFIX ".calls"

// The same, if the expectation's workload is in a language that is disassembled. Any other has the
// graph that its build has left beside the program, if there is one.
Code *code_read_for(const Expectation *expectation, const char *const *paths, GError **error);

// Whether the profile has files of this program's name with build ids, and none with the program's.
bool code_is_of_another_build(const char *program, const Profile *profile);
