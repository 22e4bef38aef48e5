#pragma once

#include "harness/hunt/hunt.h"

#define HUNT_FILE "hunt.json"

// Fails if the folder has a hunt.json that no hunt wrote.
bool summary_check_place(const char *folder, GError **error);

// Replaces hunt.json in the folder.
bool summary_write(const Hunt *hunt, uint64_t seed, double seconds, bool is_interrupted,
                   const char *folder, GError **error);
