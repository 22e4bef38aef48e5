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

static inline const ElfW(Phdr) * own_segments(void)
{
    return (const void *)((const char *)&__ehdr_start + __ehdr_start.e_phoff);
}

// The address that the program's file gives to this place in it.
static inline uintptr_t own_file_address(const void *address)
{
    return (uintptr_t)address - (__ehdr_start.e_type == ET_DYN ? (uintptr_t)&__ehdr_start : 0);
}

static inline const ElfW(Phdr) * own_segment_of(const void *address)
{
    for (const ElfW(Phdr) *at = own_segments(); at < own_segments() + __ehdr_start.e_phnum; at++)
        if (at->p_type == PT_LOAD && own_file_address(address) - at->p_vaddr < at->p_memsz)
            return at;
    ft_broken("%p is not in the program", address);
}

static inline uintptr_t own_file_offset(const void *address)
{
    const ElfW(Phdr) *segment = own_segment_of(address);
    return own_file_address(address) - segment->p_vaddr + segment->p_offset;
}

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
