// The verdicts on the checks that an expectation states. Each pools its counts over the rounds.
#pragma once

#include "harness/judge/verdict.h"

VerdictsOpen trials_open;
