// One ELF file of a workload, as far as a profile's mappings can be held against it.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t address, size, file_offset;
} CodeSegment;

typedef struct {
    char *path;     // with no link in it, as the kernel names a mapped file
    char *build_id; // in hex; NULL if it has none
    char *go_id;    // Go's own, in hex; NULL if it has none
    char *hash;     // what the eBPF agents use in place of one
    int64_t mtime_ns;
    uint64_t first_address; // of its first loaded segment
    GArray *segments;       // of CodeSegment: those that can be executed
    GHashTable *functions;  // empty if it is stripped
} CodeFile;

CodeFile *code_file_new(void);
void code_file_free(CodeFile *file);

// Clones and cold parts, such as "f.cold", count as the function that they come from.
void code_file_add_function(CodeFile *file, const char *symbol, uint64_t address, uint64_t size);
bool code_file_has_function(const CodeFile *file, const char *name);

// Each of these lets the byte after the end count, since a return address can be there.
bool code_file_has_function_at(const CodeFile *file, const char *name, uint64_t address);
bool code_file_has_code_at(const CodeFile *file, uint64_t address);
bool code_file_address_of_offset(const CodeFile *file, uint64_t file_offset, uint64_t *address);

// Whether a profile's build id is one that the linker gave this file; or that, or its hash.
bool code_file_has_build_id(const CodeFile *file, const char *id);
bool code_file_has_id(const CodeFile *file, const char *id);
