// The executable mappings of one process at one moment. The kernel reports new mappings but not
// removed ones, so a mapping stays until another takes its place.
#pragma once

#include "bpf/process/elf_cache.h"

typedef struct {
    uint64_t start, end, offset;
    const char *path; // interned
    CachedFile *file; // NULL if there is none, or it could not be opened

    // Anonymous memory that lies where this file's code belongs. It may be a copy of that code, as
    // huge-page tools make; the first sample in it settles that.
    bool may_be_copy;
    bool was_used;
    GHashTable *locations; // by address, for the recorder; shared with copies of this mapping
} Mapping;

typedef struct AddressSpace AddressSpace;

AddressSpace *address_space_new(void);
AddressSpace *address_space_copy(const AddressSpace *space);
void address_space_free(AddressSpace *space);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AddressSpace, address_space_free)

// Takes over the reference to `file`, and replaces whatever was in the region. The result, like
// that of address_space_find(), is valid until the next change.
Mapping *address_space_map(AddressSpace *space, const Region *region, CachedFile *file);

Mapping *address_space_find(const AddressSpace *space, uint64_t address);

// In order; NULL gives the first.
const Mapping *address_space_next(const AddressSpace *space, const Mapping *mapping);

// What to add to an address of its file to get the process's. It must have a file.
uint64_t mapping_bias(const Mapping *mapping);

// Compares a mapping that `may_be_copy` with its file, and makes it anonymous if they differ.
void mapping_settle_copy(Mapping *mapping, pid_t tid);
