// The table of further builds that a case can ask for (workloads/builds.txt). Compilers and flags
// are the builder's business; this reads the names, the groups and the abilities.
#pragma once

#include "harness/model/abilities.h"
#include "lib/error.h"

typedef struct Builds Builds;

Builds *builds_load(const char *path, GError **error);
void builds_free(Builds *builds);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Builds, builds_free)

// The builds that these names and groups stand for, each once, in the table's order. Free the
// result. NULL stands for no names. The error for an unknown name does not say where it was read.
GStrv builds_expand(const Builds *builds, const char *const *names_or_groups, GError **error);

// The Ability bits that every check of a case needs in this build; 0 if there is no such build.
unsigned builds_needs(const Builds *builds, const char *name);
