// A run's private folder for temporary files, and its cgroup.
#pragma once

#include "lib/error.h"

typedef struct TempFolder TempFolder;

// Also removes the folders and cgroups of this user's runs that were killed before they could.
TempFolder *temp_folder_new(bool with_cgroup, GError **error);

const char *temp_folder_path(const TempFolder *folder);
const char *temp_folder_cgroup(const TempFolder *folder); // NULL if it has none

// Removes the folder and the cgroup.
void temp_folder_free(TempFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TempFolder, temp_folder_free)
