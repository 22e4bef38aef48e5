// What produced a result: the machine, the compiler and our version.
#pragma once

#include "harness/model/result.h"

// The cores that this process may run on.
unsigned machine_cores(void);

// Whether our pids differ from those that the kernel gives to a BPF program, as in a container.
bool machine_is_in_pid_namespace(void);

// What /proc/cpuinfo lists as its flags or features, or NULL. Free it.
char *machine_processor_features(void);

void machine_describe(RunResult *run);

// The rate of this kernel's tick if `hz` is near it, or 0.
unsigned machine_tick_near(double hz);
