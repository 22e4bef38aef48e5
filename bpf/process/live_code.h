// What only a process's memory can tell of its generated code: the instructions, and the unwind
// tables that it has registered. What was read stays known after the process has gone.
#pragma once

#include "bpf/process/address_space.h"
#include "bpf/process/generated_code.h"
#include "bpf/unwind/code_facts.h"

typedef struct LiveCode LiveCode;

// The thread whose sample is being unwound.
typedef struct {
    pid_t tid;
    const Arch *arch;
    const AddressSpace *space;
    GeneratedCode *names; // may be NULL
} LiveThread;

LiveCode *live_code_new(void);
void live_code_free(LiveCode *code);

CodeFacts live_code_facts(LiveCode *code, const LiveThread *thread, uint64_t address,
                          bool is_return_address);

// NULL if no registered table covers the address; else valid until the next call.
const Rule *live_code_rule(LiveCode *code, const LiveThread *thread, uint64_t address);
