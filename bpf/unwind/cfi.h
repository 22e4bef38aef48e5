// Turns what libdw reads from .eh_frame or .debug_frame into a rule.
#pragma once

#include "bpf/unwind/arch.h"

// False if `cfi` is NULL or leaves the address out. The rule's expressions live as long as `cfi`.
bool cfi_rule(Dwarf_CFI *cfi, const Arch *arch, uint64_t address, Rule *rule);
