// What the running program can see of how it was linked and mapped.
#pragma once

#include <flametest/workload.h>

#include <inttypes.h>
#include <link.h>
#include <stdio.h>
#include <unistd.h>

// The linker defines it.
extern const ElfW(Ehdr) __ehdr_start;

// Starts a function on a new page, at any page size. With -fno-toplevel-reorder, the function
// after it is the next in the source.
#define ON_NEW_PAGE __attribute__((aligned(65536)))

typedef struct {
    uintptr_t start, end;
    unsigned long inode; // 0 for anonymous memory
} Mapping;

static inline Mapping mapping_of(const void *address)
{
    FILE *maps = fopen("/proc/self/maps", "re");
    FT_CHECK(maps);
    Mapping mapping;
    while (fscanf(maps, "%" SCNxPTR "-%" SCNxPTR " %*s %*s %*s %lu%*[^\n]", &mapping.start,
                  &mapping.end, &mapping.inode) == 3) {
        if ((uintptr_t)address >= mapping.start && (uintptr_t)address < mapping.end) {
            fclose(maps);
            return mapping;
        }
    }
    ft_broken("%p is not in the memory map", address);
}
