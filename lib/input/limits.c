#include "lib/input/limits.h"

#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>

#define CHECK_EVERY_BYTES MIB
#define SPARE_BYTES (8 * MIB)

static bool continues_character(char byte)
{
    return (byte & 0xc0) == 0x80;
}

size_t limits_shorten(char *text, size_t length, size_t limit)
{
    if (length <= limit)
        return length;
    size_t dots = limit / 2, tail = dots + strlen("...");
    memmove(text + tail, text + tail + (length - limit), limit - tail);
    text[limit] = '\0';
    // No part of a UTF-8 character stays behind.
    for (int i = 0; i < 3; i++) {
        dots -= continues_character(text[dots]);
        tail += continues_character(text[tail]);
    }
    memset(text + dots, '.', tail - dots);
    return limit;
}

// The mapping is never touched, so this costs no memory, but it counts against `ulimit -v` and -d.
static bool has_room(uint64_t bytes)
{
    void *probe = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return probe != MAP_FAILED && munmap(probe, bytes) == 0;
}

bool budget_spend(Budget *budget, uint64_t bytes, GError **error)
{
    budget->used += bytes;
    if (budget->used <= MAX(budget->checked, CHECK_EVERY_BYTES))
        return true;
    if (budget->used > LIMIT_MEMORY_BYTES) {
        error_input(error, "holding this would pass the limit of %" PRIu64 " MiB of memory",
                    LIMIT_MEMORY_BYTES / MIB);
        return error_blame_limit(error);
    }
    // A table that doubles needs room in proportion to all that is held so far.
    if (!has_room(bytes + budget->used / 2 + SPARE_BYTES))
        return budget_out_of_memory(error);
    budget->checked = budget->used + CHECK_EVERY_BYTES;
    return true;
}

void budget_refund(Budget *budget, uint64_t bytes)
{
    budget->used -= bytes;
    budget->checked = MIN(budget->checked, budget->used + CHECK_EVERY_BYTES);
}

bool budget_out_of_memory(GError **error)
{
    error_input(error, "too large for this process's memory limit (see 'ulimit -v')");
    return error_blame_limit(error);
}
