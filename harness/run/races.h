// One run cannot record a race. These are the further runs from which a baseline learns which
// checks come and go.
#pragma once

#include "harness/run/runner.h"

// Runs again each of `cases` whose result in `run` may be a matter of chance. The listener must
// mark each new result as those of `run` are. Returns the new CaseResults, which keep no files.
GPtrArray *races_look_for(Supervisor *supervisor, const RunSettings *settings, const Case *control,
                          const GPtrArray *cases, const RunResult *run, const RunListener *listener,
                          GError **error);
