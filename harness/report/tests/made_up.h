// Results for the tests, written as JSON with apostrophes for quotes.
#pragma once

#include "harness/model/result.h"
#include "lib/error.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#define CHECK(result, more) "{'name': 'the-check', 'result': '" result "'" more "}"
#define CASE(id, result, checks) "{'id': '" id "', 'result': '" result "', 'checks': [" checks "]}"
#define SHOULD ", 'level': 'should'"
#define KNOWN ", 'known': true, 'known_reason': 'an old fault'"

// A whole results.json.
RunResult *made_up_file(const char *text, GError **error);

// A run of the profiler "p" with these cases. `keys` adds or replaces keys, as in "'hz': 99,".
RunResult *made_up_run(const char *keys, const char *cases);

void assert_contains(const char *row, const char *text, const char *part);
