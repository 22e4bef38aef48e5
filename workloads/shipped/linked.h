// For cases about how a library was made. The program is linked against it, so that no profiler
// fails for want of noticing a dlopen. A part built with -DLIBRARY=NAME defines NAME_call, which
// calls back into the program: that leaf tells which samples should show the library above it.
#pragma once

#include "../symbols/elf_facts.h"

typedef void Work(unsigned long rounds);
typedef void LibraryCall(Work *callback, unsigned long rounds);

#ifdef PART_LIBRARY
#define JOIN(name, suffix) name##suffix
#define NAMED(name, suffix) JOIN(name, suffix)

FT_FRAME void NAMED(LIBRARY, _call)(Work *callback, unsigned long rounds)
{
    callback(rounds);
}
#endif
