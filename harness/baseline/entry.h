// One departure of a baseline, and its line: "CASE CHECK: pass or fail, up to 30% too few".
#pragma once

#include "harness/baseline/condition.h"
#include "harness/model/listing.h"

#define ANY "*"

typedef struct {
    char *case_id; // may be a glob
    char *check;   // may be a glob; NULL if it is about whether the machine can host the case
    unsigned results;
    Bound bound;
    bool is_guess;        // the file did not say all this, and an update is to measure it
    unsigned rarity;      // it shows in about one run of so many; 0 if that is not known
    Condition *condition; // may be NULL
    char *remark;         // the comment at the end of its line; may be NULL
    const char *reason;   // that of its cause, borrowed
    size_t line;          // 0 if it was added since the file was read
} Entry;

// It allows nothing yet.
Entry *entry_new(const char *case_id, const char *check);
Entry *entry_parse(const char *text, const char *path, size_t line, GError **error);
void entry_free(Entry *entry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Entry, entry_free)

// Its line, with no indentation. Free it.
char *entry_text(const Entry *entry);

bool entry_is_glob(const char *name);
bool entry_covers_case(const Entry *entry, const char *case_id);
bool entry_covers_check(const Entry *entry, const char *check);

// Whether it lets a check pass, as well as not.
bool entry_is_flaky(const Entry *entry);
