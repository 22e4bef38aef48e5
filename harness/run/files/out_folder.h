// The folder of --out. We often run as root, so we write only where nobody else can steer us, and
// replace only what an earlier run wrote.
#pragma once

#include "lib/error.h"

typedef struct {
    char *path; // absolute
    int lock;   // keeps a second run out
    bool holds_run;
} OutFolder;

// Makes the folder if need be, and leaves what it holds.
OutFolder *out_folder_lock(const char *path, GError **error);

// The same for a run, which removes an earlier run's files. It fails, and removes nothing, if a
// file has been added to those or changed. If that run left no list, its files are moved aside.
// Freeing the folder notes the files of this run.
OutFolder *out_folder_claim(const char *path, GError **error);
void out_folder_free(OutFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OutFolder, out_folder_free)
