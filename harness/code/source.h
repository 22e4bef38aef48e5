// A workload's source, as far as an expectation refers to it: its markers and its words.
#pragma once

#include "harness/model/expectation.h"

typedef struct Source Source;

// Reads the file, its companions NAME.*.*, and the headers and further sources that they name.
Source *source_read(const char *path, GError **error);
void source_free(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)

// Completes an expectation from its source, whose path may be NULL. The language decides the
// runtime, unless the expectation has named one, and the runtime how names are spelt. Each
// FUNCTION@line=MARKER gets the place of the comment `// line=MARKER`.
bool source_complete(Expectation *expectation, const char *path, GError **error);

// Adds each word outside the comments to a set that owns its keys. A word may hold dots, as a
// library's name does, and is then there in its parts too. One before a % ends in that.
void source_add_words(const Source *source, GHashTable *words);

// The source of the case that has this expectation file, or NULL if there is none. Free it.
char *source_path_of(const char *expectation_path);

// Whether the file at `path` goes into the workload that has this source.
bool source_uses(const char *source_path, const char *path);

// Any C file, or one that takes in the workload library. A suite may keep its tools beside them.
bool source_may_be_workload(const char *path);
