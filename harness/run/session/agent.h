// A profiler that streams: it is started once, and serves one recording after another.
#pragma once

#include "harness/run/session/session.h"

// No other session of the run has this number.
Session *agent_session_new(unsigned number);
