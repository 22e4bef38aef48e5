// Which revision of the suite brought each case, build and check, from expected/revisions.ini.
#pragma once

#include "lib/error.h"

typedef struct Revisions Revisions;

Revisions *revisions_load(const char *path, GError **error);
void revisions_free(Revisions *revisions);

unsigned revisions_latest(const Revisions *revisions);

// The first revision in which this build of the case had this check; with no check, in which there
// was such a build. 0 if none has had it, as for a user's own.
unsigned revisions_find(const Revisions *revisions, const char *runtime, const char *case_id,
                        const char *check);

// The revision from which a default run has had this further build of a case, or 0.
unsigned revisions_find_default(const Revisions *revisions, const char *case_id);

// The checks that every case has, or with WHOLE_RUN_ID the whole run's. Free the array.
const char **revisions_common_checks(const Revisions *revisions, const char *case_id);
