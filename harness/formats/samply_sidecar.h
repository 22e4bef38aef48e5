// The names that `samply record --unstable-presymbolicate` writes beside its profile.
#pragma once

#include "harness/formats/reader.h"

#include <jansson.h>

typedef struct Sidecar Sidecar;

// An empty one if there is no such file; NULL if it cannot be read.
Sidecar *sidecar_open(Reader *reader);
void sidecar_free(Sidecar *sidecar);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sidecar, sidecar_free)

// Appends the frames at an address in `lib`, an entry of the profile's "libs", the innermost
// first: `frame` with each name that is known for it, or else `frame` itself.
bool sidecar_name(Sidecar *sidecar, json_t *lib, const Frame *frame, GPtrArray *frames);
