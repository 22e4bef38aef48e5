// Rules in the format of .eh_frame that libdw does not find by itself.
#pragma once

#include "bpf/unwind/arch.h"

typedef struct LooseCfi LooseCfi;

// Copies the bytes, which lie at `address` in the terms of the code that they describe.
LooseCfi *loose_cfi_new(const Arch *arch, const void *bytes, size_t size, uint64_t address);
void loose_cfi_free(LooseCfi *cfi);

// NULL for NULL, and if the bytes make no sense.
Dwarf_CFI *loose_cfi_get(const LooseCfi *cfi);
