// A profiler that is started for each recording, and writes its profile when it stops.
#pragma once

#include "harness/run/session/session.h"

Session *one_shot_session_new(void);
