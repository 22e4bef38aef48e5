// The unwind rules of one ELF file, each worked out when it is first needed and then kept.
// Addresses are the file's own virtual addresses.
#pragma once

#include "bpf/unwind/code_facts.h"

#include <glib.h>

typedef struct UnwindTable UnwindTable;

// `elf` must outlive the result. `path` and `root` are as for symbols_new().
UnwindTable *unwind_table_new(Elf *elf, const char *path, const char *root);
void unwind_table_free(UnwindTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(UnwindTable, unwind_table_free)

// False if no loaded segment holds that offset.
bool unwind_table_address_of_offset(const UnwindTable *table, uint64_t offset, uint64_t *address);

// Never NULL, and lives as long as the table. A return address gets the rule of the call before it.
const Rule *unwind_table_rule(UnwindTable *table, uint64_t address, bool is_return_address);

// Whether the file has call frame information for any address.
bool unwind_table_has_cfi(UnwindTable *table);

// For code that has no rules. A return address belongs to the function of the call before it.
CodeFacts unwind_table_facts(UnwindTable *table, uint64_t address, bool is_return_address);

// Whether a call ends at `address`. `*target` is where it leads, or 0 if it is indirect.
bool unwind_table_follows_call(const UnwindTable *table, uint64_t address, uint64_t *target);

// Whether `address` is in a function that starts at `start` and has set up a frame pointer by then.
bool unwind_table_is_in_frame(UnwindTable *table, uint64_t start, uint64_t address);

// The same, for the function whose symbol covers `address`.
bool unwind_table_keeps_frame_pointer(UnwindTable *table, uint64_t address);
