// The condition of an entry, such as "processor is AMD and kernel < 6.1".
#pragma once

#include "lib/error.h"

typedef struct Condition Condition;

// `path` and `line` are for the error.
Condition *condition_parse(const char *text, const char *path, size_t line, GError **error);
void condition_free(Condition *condition);

const char *condition_text(const Condition *condition);

bool condition_is_about(const Condition *condition, const char *fact);

// `facts` leads from a name to its value, but the fact `runtime`, if any, has the value `version`.
// No test holds of a fact that has none.
bool condition_holds(const Condition *condition, GHashTable *facts, const char *runtime,
                     const char *version);
