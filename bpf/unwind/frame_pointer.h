// Steps over a frame that has no unwind rule, but only if its frame pointer proves to be its own.
// Code that leaves the register alone still holds its caller's, and following that would drop the
// caller from the stack unnoticed.
#pragma once

#include "bpf/unwind/thread_state.h"

// On UNWIND_OK, the thread's registers are the caller's. `code` is where the thread's pc lies, and
// `is_at_call` whether that is a return address.
Counter frame_pointer_step(ThreadState *thread, const CodeFinder *finder, const Code *code,
                           bool is_at_call);
