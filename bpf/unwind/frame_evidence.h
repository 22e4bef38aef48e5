// Whether code without unwind rules has a frame of its own, by its instructions and the stack.
#pragma once

#include "bpf/unwind/thread_state.h"

typedef enum {
    FRAME_IN_DOUBT,
    FRAME_OWN,     // the frame pointer holds its record
    FRAME_ABSENT,  // its return address is on top of the stack, or below what it has pushed
    FRAME_BARRIER, // it stands for callers that are not on the stack
} FrameEvidence;

// Sets `*pushed_words` for FRAME_ABSENT.
FrameEvidence frame_evidence(const ThreadState *thread, const CodeFinder *finder, const Code *code,
                             bool is_at_call, unsigned *pushed_words);

// `code` is what lies at `address`.
CodeFacts frame_facts(const CodeFinder *finder, const Code *code, uint64_t address,
                      bool is_return_address);

// Whether no CFI covers the code that a return address leads to.
bool frame_lacks_rules(const Code *code);
