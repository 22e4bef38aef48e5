#pragma once

#include "harness/hunt/hunt.h"

#define HUNT_FILE "hunt.json"

// Replaces hunt.json in the folder.
bool summary_write(const Hunt *hunt, uint64_t seed, double seconds, bool is_interrupted,
                   const char *folder, GError **error);
