// The folder of --out. We often run as root, so we write only where nobody else can steer us, and
// replace only what an earlier run wrote.
#pragma once

#include "lib/error.h"

typedef struct {
    char *path; // absolute
    int lock;   // keeps a second run out
} OutFolder;

// Makes the folder if need be, and removes an earlier run's files from it.
OutFolder *out_folder_claim(const char *path, GError **error);
void out_folder_free(OutFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OutFolder, out_folder_free)
