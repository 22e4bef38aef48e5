// Finds the files that hold what was stripped from another. `path` and `root` are as for
// symbols_new; each place is tried under `root` first, then in our own file system.
#pragma once

#include "lib/symbols/elf_image.h"

// The GNU build id in hex, or NULL. The caller frees it.
char *debug_file_build_id(Elf *elf);

// The separate debug file, by .gnu_debuglink or by build id; or NULL.
ElfImage *debug_file_find(Elf *elf, const char *path, const char *root);

// The file to which dwz moved the DWARF that `elf` shares with others; or NULL.
ElfImage *debug_file_find_shared(Elf *elf, const char *path, const char *root);

// The MiniDebugInfo packed into .gnu_debugdata, or NULL.
ElfImage *debug_file_embedded(Elf *elf);
