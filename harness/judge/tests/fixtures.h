// Profiles and expectations from short texts, for the judge's tests.
#pragma once

#include "harness/judge/judge.h"

#include <setjmp.h>

#include <cmocka.h>

// From "main;work@/lib/libc.so;inner+i;sys_read+k". "_" has no name, "!" is an error frame.
// "work%a.c:12=4011f0" has a place and an address. The harness has named "work+n". `labels` gives
// all but the frames. The stack belongs to the profile.
const Stack *fixture_add_stack(Profile *profile, const char *frames, Stack labels);

// From lines of "FRAMES COUNT [PID [THREAD_NAME]]". The pid is 100 unless given, and is the tid
// too.
Profile *fixture_profile(const char *lines, unsigned carries);

// From words with spaces between them, and "|" between alternatives. NULL if they are refused.
Pattern *fixture_pattern(const char *text, GError **error);

// From the entries of `checks`, in YAML's flow style.
Expectation *fixture_expectation(const char *checks);

// From JSON members to put after those that every truth has. Processes: main 100, child 200.
Truth *fixture_truth(const char *status, const char *members);

const CheckResult *fixture_check(const CaseResult *result, const char *name);

double fixture_poisson(GRand *random, double mean);
