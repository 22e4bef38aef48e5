// Unwind rules for Go code, from the frame sizes in the runtime's own table. Its DWARF, if there is
// any, does not say where the runtime changes stacks, and would give false callers there.
#pragma once

#include "bpf/unwind/arch.h"
#include "lib/symbols/go_table.h"

// False if the address is not in Go code, or `table` is NULL.
bool go_rule(const GoTable *table, const Arch *arch, uint64_t address, bool is_return_address,
             Rule *rule);
