// The names that a JIT has given to ranges of addresses. Where they overlap, the later one wins.
#pragma once

#include <stdint.h>

typedef struct CodeNames CodeNames;

CodeNames *code_names_new(void);
void code_names_free(CodeNames *names);

// Passes over a range that is empty or wraps around, and an empty name.
void code_names_add(CodeNames *names, uint64_t start, uint64_t size, const char *name);
void code_names_forget_all(CodeNames *names);

// How many have ever been added.
uint64_t code_names_count(const CodeNames *names);

// The name at `address` if it is among the `count` first that were added, or NULL. It lives as long
// as `names`. `start`, which may be NULL, gets where its code starts.
const char *code_names_find(const CodeNames *names, uint64_t address, uint64_t count,
                            uint64_t *start);
