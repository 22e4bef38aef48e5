// The unwind tables that a process has handed to libgcc with __register_frame, read from its
// memory.
#pragma once

#include "bpf/unwind/stack_copy.h"

#include <glib.h>
#include <libelf.h>
#include <sys/types.h>

typedef struct {
    uint64_t address;
    GBytes *bytes;
} RegisteredTable;

// Appends the AddressRanges, in the file's terms, of the variables that may lead to such tables.
void frame_registry_find_roots(Elf *elf, GArray *roots);

// The tables that those variables lead to now, as RegisteredTable. For 64-bit processes.
GArray *frame_registry_read(pid_t tid, const GArray *roots);
