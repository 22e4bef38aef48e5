// Wraps dl_iterate_phdr, and drops a sample while its thread is inside. That loses only the time in
// there. It still hangs on the unwinder's other lock, which is libgcc's.
#include "sigprof.h"

#include <dlfcn.h>

// Not a flag, because a callback may call dl_iterate_phdr again.
static THREAD_LOCAL volatile unsigned calls_in_progress;

WRAPPER int dl_iterate_phdr(int (*callback)(struct dl_phdr_info *, size_t, void *), void *data)
{
    // unwind.c makes the first call before any signal, so a handler never calls dlsym.
    static __typeof__(dl_iterate_phdr) *real;
    if (!real)
        real = dlsym(RTLD_NEXT, "dl_iterate_phdr");
    calls_in_progress++;
    int result = real(callback, data);
    calls_in_progress--;
    return result;
}

bool remedy_allows_sample(uintptr_t pc)
{
    (void)pc;
    return calls_in_progress == 0;
}
