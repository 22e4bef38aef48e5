// What a hunt may put into its programs.
#pragma once

#include "lib/error.h"

typedef struct {
    char *name;     // NULL for the default build
    unsigned needs; // Ability
    bool is_native, is_static, is_musl, is_32_bit, is_unoptimised;
} PaletteBuild;

typedef struct {
    unsigned lacks; // Ability: what the profiler does not claim
    bool is_x86_64;
    unsigned build_count;
    PaletteBuild builds[]; // the default, then the rows of builds.txt
} Palette;

Palette *palette_load(const char *builds_path, unsigned lacks, bool is_x86_64, GError **error);
void palette_free(Palette *palette);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Palette, palette_free)
