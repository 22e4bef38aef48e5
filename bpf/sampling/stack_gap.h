// Finds the part of a stack that is not worth copying next time. Copying a frame of a megabyte for
// every sample would slow the thread by a third and flood the ring.
#pragma once

#include "bpf/shared.h"
#include "bpf/unwind/unwind.h"

// False if the stack has no such part.
bool stack_gap_find(const ThreadState *thread, const Unwound *unwound, struct stack_gap *gap);
