#pragma once

#include <libelf.h>

// The id that the eBPF agents give a file without a build id: a hash of its head, tail and length,
// in hex. Free it.
char *file_hash_of_elf(Elf *elf);
