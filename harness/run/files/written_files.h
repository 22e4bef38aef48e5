// The list that a run leaves of its files, by which the next run knows what it may remove.
#pragma once

#include "lib/error.h"

#include <jansson.h>

// From the path of each file at or below these names of the folder, to a text that changes with it.
json_t *written_files_list(const char *folder, const char *const *names);

// The first path of `now` that `written` lacks or has otherwise; NULL if there is none.
const char *written_files_find_stranger(json_t *now, const json_t *written);
