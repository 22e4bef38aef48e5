// Where a Go file keeps the runtime's table, and what else it takes to read that. Sections may be
// missing or renamed, so only the loaded segments are relied on.
#pragma once

#include <libelf.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *bytes; // borrowed from the file
    size_t size;          // to the end of their segment
} GoBytes;

// The words of the table's header, which follow its first 8 bytes.
typedef enum {
    GO_HEADER_FUNCTION_COUNT = 0,
    GO_HEADER_NAMES = 3,
    GO_HEADER_UNITS = 4,
    GO_HEADER_FILES = 5,
    GO_HEADER_STEPS = 6,
    GO_HEADER_FUNCTIONS = 7,
    GO_HEADER_WORDS = 8,
} GoHeaderWord;

typedef struct {
    GoBytes table;
    GoBytes function_data; // which holds the inlined calls; empty if it was not found
    uint64_t text;         // the address that the functions' starts are counted from
    bool is_before_1_20;
} GoFile;

// Whether the file says that it holds Go. It reads little.
bool go_file_is_go(Elf *elf);

// False unless the runtime's record of the module agrees with the header of a table.
bool go_file_find(Elf *elf, GoFile *file);

uint64_t go_file_header(const GoBytes *table, GoHeaderWord word);
