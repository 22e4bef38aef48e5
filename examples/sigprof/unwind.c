// Unwinding as many profilers do it, with two calls that a signal handler must not make:
// libgcc's _Unwind_Backtrace takes a lock once the program has registered unwind tables, and
// dl_iterate_phdr, which tells whose code an address is, takes the loader's.
#include "sigprof.h"

#include <string.h>
#include <unwind.h>

enum {
    MAX_LIBRARIES = 1024
};

typedef struct {
    Frame *frames;
    unsigned depth, capacity;
} Walk;

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context, void *data)
{
    Walk *walk = data;
    int interrupted;
    uintptr_t address = _Unwind_GetIPInfo(context, &interrupted);
    bool in_handler = walk->depth == 0 && !interrupted;
    if (address && !in_handler)
        walk->frames[walk->depth++] = (Frame){.address = interrupted ? address : address - 1};
    return walk->depth < walk->capacity ? _URC_NO_REASON : _URC_END_OF_STACK;
}

bool library_holds(const struct dl_phdr_info *library, uintptr_t address)
{
    for (int i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD &&
            address - library->dlpi_addr - segment->p_vaddr < segment->p_memsz)
            return true;
    }
    return false;
}

// A copy, because the library may be unloaded before the profile is written.
static const Library *remember_library(const struct dl_phdr_info *loaded)
{
    static Library known[MAX_LIBRARIES];
    static int count;
    for (int i = 0; i < count; i++)
        if (known[i].bias == loaded->dlpi_addr && strcmp(known[i].path, loaded->dlpi_name) == 0)
            return &known[i];
    if (count == MAX_LIBRARIES)
        return NULL;
    known[count].bias = loaded->dlpi_addr;
    strncpy(known[count].path, loaded->dlpi_name, PATH_MAX - 1);
    return &known[count++];
}

static int claim_frames(struct dl_phdr_info *library, size_t size, void *data)
{
    (void)size;
    const Walk *walk = data;
    for (Frame *frame = walk->frames; frame < walk->frames + walk->depth; frame++)
        if (library_holds(library, frame->address))
            frame->library = remember_library(library);
    return 0;
}

unsigned unwind_interrupted_stack(Frame *frames, unsigned capacity)
{
    Walk walk = {.frames = frames, .capacity = capacity};
    _Unwind_Backtrace(add_frame, &walk);
    dl_iterate_phdr(claim_frames, &walk);
    return walk.depth;
}

// libgcc sets itself up at its first walk, which must not be in a handler.
__attribute__((constructor(101))) static void prepare_unwinder(void)
{
    Frame frame;
    unwind_interrupted_stack(&frame, 1);
}
