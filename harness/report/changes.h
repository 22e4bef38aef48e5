// What changed between two runs, check by check.
#pragma once

#include "harness/model/exit_code.h"
#include "harness/report/matrix.h"

typedef enum {
    CHANGE_REGRESSED,
    CHANGE_LOST_SUPPORT,
    CHANGE_LOST_VERDICT,
    CHANGE_REMOVED,
    CHANGE_FAILS_UNCOMPARED,
    CHANGE_FIXED,
    CHANGE_APPEARED_FAILING,
    CHANGE_APPEARED,
    CHANGE_FLAKY,
    CHANGE_VERSION,
    CHANGE_COST,
    CHANGE_KIND_COUNT,
} ChangeKind;

// The checks of one case that changed in the same way; or, for a check that every case has, the
// cases in which it did.
typedef struct {
    ChangeKind kind;
    char *subject;    // the case's id, the check's name, two versions, or a cost
    GPtrArray *items; // of strings: the checks, or the cases; may be empty
    char *detail;     // what the newer run says of the first; may be NULL
    char *case_id;    // a case of the newer run that shows it; may be NULL
} Change;

// Of Change, in the order of their kinds. The caller frees it.
GPtrArray *changes_between(const Matrix *matrix, const Column *older, const Column *newer);

// The same for the last two columns, if all are runs of one profiler. Else NULL.
GPtrArray *changes_of_matrix(const Matrix *matrix);

// EXIT_FAILED for a regression or lost support, else EXIT_NO_VERDICT for a check that could
// have regressed unseen.
ExitCode changes_exit_code(const GPtrArray *changes);

const char *change_heading(ChangeKind kind);

// "a, b, c and 4 more". Free it.
char *change_list_items(const Change *change);
