// A table of further builds: workloads/builds.txt for C, or the builds.txt beside a manifest. Flags
// and packages are the builder's business; this reads the names, versions, groups and abilities.
#pragma once

#include "harness/model/abilities.h"
#include "lib/error.h"

#define EVERY_BUILD "all"

typedef struct Builds Builds;

Builds *builds_load(const char *path, GError **error);
void builds_free(Builds *builds);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Builds, builds_free)

// The builds that these names and groups stand for, each once, in the table's order. Free the
// result. NULL stands for no names. The error for an unknown name does not say where it was read.
GStrv builds_expand(const Builds *builds, const char *const *names_or_groups, GError **error);

// The Ability bits that every check of a case needs in this build; 0 if there is no such build.
unsigned builds_needs(const Builds *builds, const char *name);

// Whether the build's tool has a version between these two, of which either may be NULL. One that
// names no version has, since the builder then looks for a tool that will do.
bool builds_is_between(const Builds *builds, const char *name, const char *since,
                       const char *until);

// Whether the build is a version of the tool, is named after it, and has no flags.
bool builds_is_plain_version(const Builds *builds, const char *name);

// 3.14.2 is a release of 3.14, and 3.14.2t one of 3.14t.
bool builds_is_release_of(const char *release, const char *version);

// Whether the text is like 21, 3.12 or 3.14t.
bool builds_is_version(const char *text);
