// Names for the code of the running kernel and its modules.
#pragma once

#include <glib.h>
#include <stdint.h>

#define KERNEL_SYMBOLS_PATH "/proc/kallsyms"

typedef struct KernelSymbols KernelSymbols;

// Reads nothing yet: the kernel is slow to print the list, so a look-up reads only as far as it
// must. If the file is missing or hides its addresses, no address has a name.
KernelSymbols *kernel_symbols_new(const char *path);
void kernel_symbols_free(KernelSymbols *symbols);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KernelSymbols, kernel_symbols_free)

// The function at `address`, or NULL; it lives as long as `symbols`.
const char *kernel_symbols_lookup(KernelSymbols *symbols, uint64_t address);
