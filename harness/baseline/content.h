// What a baseline's file holds, for the modules that read, apply and update it.
#pragma once

#include "harness/baseline/baseline.h"
#include "harness/baseline/entry.h"
#include "harness/baseline/revisions.h"

// An entry, or else a comment or a blank line.
typedef struct {
    Entry *entry;
    char *text;
} Line;

// A cause with its entries. The first section has neither, and is the head of the file.
typedef struct {
    GPtrArray *above; // of strings: the comments and blank lines above its `cause:`
    char *reason;
    GPtrArray *lines; // of Line
    bool has_lost_entry;
} Section;

enum {
    MOST_ENTRIES = 20000
};

typedef struct {
    unsigned revision;
    GHashTable *claims;    // a set of names: see claims.h
    GPtrArray *sections;   // of Section
    GPtrArray *below;      // of strings: the comments at the end
    GHashTable *by_case;   // from an id to its entries, in an array
    GPtrArray *with_globs; // the entries that are for several cases
    GPtrArray *problems;   // of strings: "PATH:LINE: ...", for lines that left no entry
} Content;

struct Baseline {
    char *path;
    const Suite *suite;
    GHashTable *cases; // from an id to its Case
    Revisions *revisions;
    GHashTable *facts;
    GHashTable *versions; // from a case's id to the version of the runtime that ran it
    bool is_for_default_builds;
    Content *content;
};

// `revisions` is the path of their file.
Baseline *baseline_load(const char *path, bool may_be_missing, const Suite *suite,
                        const char *revisions, GError **error);

Content *content_new(unsigned revision);
void content_free(Content *content);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Content, content_free)

// Starts a section at the end. It takes the lines of `below` for those above it.
Section *content_add_cause(Content *content, const char *reason);

// The last section with this reason, or else a new one. It is made fit for one line first.
Section *content_find_cause(Content *content, const char *reason);

// Takes the entry.
void content_add_entry(Content *content, Section *section, Entry *entry);

// Frees it. A cause that is left with no entry is not written.
void content_remove_entry(Content *content, Entry *entry);

// Free these arrays; the entries are borrowed. The second has those that are about this check and
// whose condition holds, the most specific first.
GPtrArray *content_entries(const Content *content);
GPtrArray *baseline_find_entries(const Baseline *baseline, const char *case_id, const char *check);

// Whether it has no condition, or one that holds for this case.
bool baseline_entry_holds(const Baseline *baseline, const Entry *entry, const char *case_id);

// Whether it names a case and a condition on that case's runtime, and so is about all its builds.
bool baseline_entry_spans_builds(const Baseline *baseline, const Entry *entry);

GString *content_render(const Content *content);

// From the baseline's file, in any form that a release has written.
Content *baseline_read(const Baseline *baseline, GError **error);

// NULL if the suite has no such case. A case at the default rate is found under any profiler.
const Case *baseline_find_case(const Baseline *baseline, const char *case_id);

// As revisions_find, for the runtime that the case has today.
unsigned baseline_revision_of(const Baseline *baseline, const char *case_id, const char *check);
