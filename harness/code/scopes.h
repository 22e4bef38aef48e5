// What DWARF says of an address: the functions that are inlined there, and each level's place.
#pragma once

#include "harness/code/image.h"

typedef struct Scope {
    const char *name;
    CodeFunction *function;
    struct Scope *outer; // what it is inlined into; NULL for a routine itself
    CodePlace call;      // its place in that one
} Scope;

typedef struct {
    bool is_described; // DWARF covers it
    bool is_assembly;
    bool is_split;   // its inlined calls are described in another file, which is not read
    bool is_shipped; // it came ready-made with the compiler
    bool in_library; // the workload library
} ScopeUnit;

typedef struct Scopes Scopes;

Scopes *scopes_new(Code *code, const Image *image);
void scopes_free(Scopes *scopes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scopes, scopes_free)

// What kind of source the code at this address comes from.
ScopeUnit scopes_unit(const Scopes *scopes, uint64_t address);

// Reads the inlined calls of the image's decoded routines, and gives each its name in the source.
void scopes_read(Scopes *scopes);

// The innermost inlined call at this instruction, or NULL.
const Scope *scopes_inlined_at(const Scopes *scopes, const Instruction *instruction);

// Sets `places` to the CodePlaces of the line table for this address: at least one, which may be
// unknown. Several rows can share an address, and symbolizers differ on which they take.
void scopes_places(const Scopes *scopes, uint64_t address, GArray *places);
