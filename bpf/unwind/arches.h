// Choosing among the processors that the unwinder knows.
#pragma once

#include "bpf/unwind/arch.h"

// NULL if the unwinder does not know it.
const Arch *arch_of_elf(unsigned machine);
// The architecture of this machine's 64-bit or 32-bit programs, or NULL.
const Arch *arch_of_host(bool is_32_bit);
