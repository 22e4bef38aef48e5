// The condition of an entry, such as "processor is AMD and kernel < 6.1".
#pragma once

#include "lib/error.h"

typedef struct Condition Condition;

// `path` and `line` are for the error.
Condition *condition_parse(const char *text, const char *path, size_t line, GError **error);
void condition_free(Condition *condition);

const char *condition_text(const Condition *condition);

// `facts` leads from a name to its value. No test holds of a fact that is not there.
bool condition_holds(const Condition *condition, GHashTable *facts);
