// Which builds a case has, by its language's table, its expectation and its source's directives.
#pragma once

#include "harness/model/expectation.h"
#include "lib/error.h"

// Those of all languages whose manifests have been read.
typedef struct BuildTables BuildTables;

BuildTables *build_tables_load(GError **error);
void build_tables_free(BuildTables *tables);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BuildTables, build_tables_free)

typedef struct {
    char *name;         // NULL for the default build
    unsigned needs;     // Ability
    bool is_on_request; // a default run leaves it out
    bool is_plain_version;
} CaseBuild;

// The default build, and then the others. Free the array, which is of CaseBuild.
GArray *case_builds_list(const BuildTables *tables, const char *id, const char *source,
                         const Expectation *expectation, GError **error);
