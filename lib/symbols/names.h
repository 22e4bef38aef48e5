// From a linker's name for a function to the one that people know.
#pragma once

// Demangles C++ and Rust, and drops a symbol version and the numbered suffixes of a compiler's
// copies (".constprop.0"). ".cold" stays: it is a different piece of code. The caller frees it.
char *name_for_people(const char *symbol);

// Orders the names of one address, the most public first: "malloc" before "__libc_malloc".
int name_compare_aliases(const char *a, const char *b);
