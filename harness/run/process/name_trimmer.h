// Takes the middle out of huge names in a profile on its way to the disk. A format that spells each
// sample out would repeat such a name until the file passed our limit. What is left is more than
// the readers keep, so they read the same name. Only text that is read by lines is changed.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct NameTrimmer NameTrimmer;

NameTrimmer *name_trimmer_new(void);
void name_trimmer_free(NameTrimmer *trimmer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NameTrimmer, name_trimmer_free)

// Appends to `out` what can be written by now. Only the end of a huge name is held back.
void name_trimmer_feed(NameTrimmer *trimmer, const char *bytes, size_t size, GString *out);

// Appends what was held back.
void name_trimmer_flush(NameTrimmer *trimmer, GString *out);
