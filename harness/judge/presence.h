// Whether a profile holds anything of the workload. A profiler that now and then writes one that
// does not has a fault of its own, whichever case is running. One that does so again and again in
// one case has met what that case is about.
#pragma once

#include "harness/judge/round.h"

typedef struct Presence Presence;

// NULL if the settings select another check. The other functions accept that.
Presence *presence_new(const JudgeSettings *settings);
void presence_free(Presence *presence);

// Returns whether the round is to be run again, and kept from the other checks. Either way an
// empty round has failed this check for good.
bool presence_add_round(Presence *presence, const Round *round);

// Why no round was or will be added.
void presence_give_up(Presence *presence, Result result, const char *reason);

void presence_fill(const Presence *presence, CaseResult *result);
