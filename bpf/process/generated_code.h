// All that names the generated code of one process: its jitdump, its perf map, and what its parent
// had named before the fork.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

typedef struct GeneratedCode GeneratedCode;

// `tid` is a live thread of the process. `parent` may be NULL.
GeneratedCode *generated_code_new(pid_t tid, GeneratedCode *parent);
GeneratedCode *generated_code_ref(GeneratedCode *code);
void generated_code_unref(GeneratedCode *code);

// The process has gone or called exec: reads the files a last time, closes them, and drops a
// reference. Does nothing to NULL.
void generated_code_end(GeneratedCode *code);

// Takes the descriptor over.
void generated_code_use_jit_dump(GeneratedCode *code, int fd);

// The next look-up first reads what the files have gained. That takes system calls, which a deep
// stack cannot afford for each of its frames.
void generated_code_expect_news(GeneratedCode *code);

// Interned, or NULL.
const char *generated_code_name(GeneratedCode *code, uint64_t address);

// Where the code that has that name starts.
bool generated_code_start(GeneratedCode *code, uint64_t address, uint64_t *start);

// A name that is missing now may still come: a JIT buffers its output, or writes it when it exits.
// The first function says up to when an entry must have been made to count, or 0 if none will. The
// second gives that name at the end, interned; or NULL.
int64_t generated_code_horizon_us(const GeneratedCode *code);
const char *generated_code_late_name(GeneratedCode *code, uint64_t address, int64_t horizon_us);

// If a name was missing and the perf map is not trusted, says which and why; else NULL. The caller
// frees it.
char *generated_code_refusal(GeneratedCode *code);
