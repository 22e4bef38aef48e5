// A small suite of three revisions, and made-up runs of it.
#pragma once

#include "harness/baseline/content.h"
#include "harness/model/exit_code.h"

#include <setjmp.h>

#include <cmocka.h>

#define CONTROL "basics/one-thread"

// The cases are CONTROL, a/b and a/b:clang from revision 1, and a/later from revision 2. Each has
// the checks `one`, `two`, and `lined`, which needs lines. Revision 3 gave a/b its `two`, and
// put a/b:clang into a default run.
typedef struct {
    char *folder, *path;
    Suite suite;
    RunResult *run;
    Baseline *baseline;
} World;

int world_set_up(void **state);
int world_tear_down(void **state);
#define WORLD_TEST(test) cmocka_unit_test_setup_teardown(test, world_set_up, world_tear_down)

// Writes the baseline, reads it, and starts a new run. False on an error.
bool world_load(World *world, const char *text, GError **error);

// Adds a run of a case with one check, of whose 1,000 samples `observed` were seen.
CheckResult *world_add(World *world, const char *id, const char *check, Result result,
                       double observed);

// Adds a check to the last of those.
CheckResult *world_add_check(World *world, const char *name, Result result, double observed);

ExitCode world_exit_code(World *world);

// Updates the baseline from the run, and returns its text. Free it.
char *world_update(World *world, Extent extent);
