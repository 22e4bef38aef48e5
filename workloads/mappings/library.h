// A small library for cases about loading one. A part built with -DLIBRARY=NAME defines NAME_spin,
// which burns CPU itself, and NAME_call, which calls back into the program. The callback is a leaf
// that every profiler can name, so it tells which samples should show NAME_call above it.
// All such libraries have the same code at the same offsets: only their names differ.
#pragma once

#include "noexec.h"

#include <flametest/workload.h>

#include <stdio.h>

typedef void Work(unsigned long rounds);

#ifdef PART_LIBRARY
#define JOIN(name, suffix) name##suffix
#define NAMED(name, suffix) JOIN(name, suffix)

FT_FRAME void NAMED(LIBRARY, _spin)(unsigned long rounds)
{
    FT_SPIN(rounds);
}

FT_FRAME void NAMED(LIBRARY, _call)(Work *callback, unsigned long rounds)
{
    callback(rounds);
}

FT_FRAME void library_warm_up(unsigned long rounds)
{
    FT_SPIN(rounds);
}
#else
typedef struct {
    void *handle;
    Work *spin;
    void (*call)(Work *callback, unsigned long rounds);
} Library;

// The case is broken unless `path` holds the library of that name.
static inline Library library_load(const char *path, const char *name)
{
    char spin[64], call[64];
    snprintf(spin, sizeof spin, "%s_spin", name);
    snprintf(call, sizeof call, "%s_call", name);
    skip_if_noexec(path);
    void *handle = ft_dlopen(path);
    return (Library){handle, ft_dlsym(handle, spin), ft_dlsym(handle, call)};
}

static inline void library_warm_up(Library library, const char *phase)
{
    ft_warm_up(phase, ft_dlsym(library.handle, "library_warm_up"));
}
#endif
