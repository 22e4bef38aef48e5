// The functions of one .symtab or .dynsym, by address.
#pragma once

#include <libelf.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct SymbolTable SymbolTable;

// Reads the table of that `type` from `holder`; NULL if it has none. `code` is the file that it
// describes: `holder` itself, unless that is a debug file. Both must outlive the result.
SymbolTable *symbol_table_new(Elf *holder, uint32_t type, Elf *code);
void symbol_table_free(SymbolTable *table);

// Both give the name as the table spells it, borrowed, or NULL.
const char *symbol_table_function(SymbolTable *table, uint64_t address);
const char *symbol_table_ifunc(SymbolTable *table, uint64_t resolver);

// Where the function that covers the address starts.
bool symbol_table_start(SymbolTable *table, uint64_t address, uint64_t *start);
