// What a profiler may lack by design, and the ways in which it can be started.
#pragma once

typedef enum {
    ABILITY_UNWIND_TABLES = 1 << 0,
    ABILITY_KERNEL_FRAMES = 1 << 1,
    ABILITY_CHILDREN = 1 << 2,
    ABILITY_STATIC = 1 << 3,
    ABILITY_JIT_MAPS = 1 << 4,
    ABILITY_NAMES = 1 << 5,
    ABILITY_MODULES = 1 << 6,
    ABILITY_PIDS = 1 << 7,
    ABILITY_THREAD_NAMES = 1 << 8,
    ABILITY_ERROR_FRAMES = 1 << 9,
    ABILITY_COUNTERS = 1 << 10,
    ABILITY_EXACT_RATE = 1 << 11,
    ABILITY_DEMANGLING = 1 << 12,
    ABILITY_LINES = 1 << 13,
    ABILITY_FILE_IDENTITY = 1 << 14,
    ABILITY_CALL_SITES = 1 << 15,
    ABILITY_NATIVE_FRAMES = 1 << 16,
    ABILITY_JIT_METADATA = 1 << 17,
    ABILITY_NATIVE_PROGRAMS = 1 << 18,
} Ability;

typedef enum {
    MODE_LAUNCH = 1 << 0,
    MODE_ATTACH = 1 << 1,
    MODE_SYSTEM = 1 << 2,
    MODE_ANY = MODE_LAUNCH | MODE_ATTACH | MODE_SYSTEM,
} Mode;

// Name i is that of bit i. Both lists end in NULL.
extern const char *const ability_names[];
extern const char *const mode_names[];

const char *mode_name(Mode mode);

// The bit that has this name in such a list, or 0.
unsigned bit_of_name(const char *const *names, const char *name);

// The names of the bits, as "a, b". Free it.
char *names_of_bits(const char *const *names, unsigned bits);
