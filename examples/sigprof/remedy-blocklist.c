// Drops a sample whose pc is in a library that has the unwinder's locks. That loses all time in
// libc. It still hangs when the program's own code runs under such a lock, as a callback does.
#include "sigprof.h"

#include <string.h>

// The loader is half of libc: dl_iterate_phdr calls into it with the lock held.
static const char *const blocked_names[] = {"/libc.so", "/ld-linux", "/libgcc_s.so",
                                            "/libpthread.so"};

enum {
    BLOCKED_COUNT = sizeof blocked_names / sizeof *blocked_names
};

static struct dl_phdr_info blocked[BLOCKED_COUNT];

static int note_if_blocked(struct dl_phdr_info *library, size_t size, void *unused)
{
    (void)size, (void)unused;
    for (int i = 0; i < BLOCKED_COUNT; i++)
        if (strstr(library->dlpi_name, blocked_names[i]))
            blocked[i] = *library;
    return 0;
}

__attribute__((constructor(101))) static void find_blocked_libraries(void)
{
    dl_iterate_phdr(note_if_blocked, NULL);
}

bool remedy_allows_sample(uintptr_t pc)
{
    for (int i = 0; i < BLOCKED_COUNT; i++)
        if (library_holds(&blocked[i], pc))
            return false;
    return true;
}
