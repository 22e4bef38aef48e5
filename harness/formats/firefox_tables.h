// The tables of a Firefox profile, which are objects of parallel arrays: stacks of frames, frames
// of functions, functions of names. Old versions have a set for each thread, new ones share one.
#pragma once

#include "harness/formats/samply_sidecar.h"

typedef struct FirefoxTables FirefoxTables;

// The tables of this thread. `root` and `sidecar` must outlive the result.
FirefoxTables *firefox_tables_new(Reader *reader, json_t *root, json_t *thread, Sidecar *sidecar);
void firefox_tables_free(FirefoxTables *tables);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FirefoxTables, firefox_tables_free)

// Pushes the frames of a stack, the leaf first.
bool firefox_tables_push_stack(FirefoxTables *tables, json_int_t stack);

// The name of the category of a stack's leaf, or of its nearest caller that has one, or "".
const char *firefox_tables_category(FirefoxTables *tables, json_int_t stack);
