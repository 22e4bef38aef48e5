// The files that the profiled processes have mapped, known by identity and shared among them all.
// A file is opened as soon as it is mapped, since it may soon be gone, and parsed when a sample
// first needs it. Only the most recently used stay parsed.
#pragma once

#include "bpf/process/procfs.h"
#include "bpf/process/runtime_file.h"
#include "bpf/unwind/table.h"
#include "lib/counters.h"
#include "lib/symbols/symbols.h"

#include <sys/stat.h>

// The naming thread's own view of a file, because libelf's handles cannot be shared. It is counted,
// and may outlive the cache's entry.
typedef struct {
    Elf *elf;
    Symbols *symbols;
    int fd;             // of a file that is read through a mapping; else -1
    struct stat status; // when it was opened
} FileNames;

FileNames *file_names_ref(FileNames *names);
void file_names_unref(FileNames *names);
// False once the file has been written over, so that what is read of it may be another's.
bool file_names_hold(const FileNames *names);

typedef struct {
    UnwindTable *table;
    FileNames *names;
} ParsedFile;

typedef struct ElfCache ElfCache;
typedef struct CachedFile CachedFile;

ElfCache *elf_cache_new(unsigned capacity);
// All references must have been given back.
void elf_cache_free(ElfCache *cache);

// A reference to the region's file; NULL if it has none or that cannot be opened, which is counted.
CachedFile *elf_cache_open(ElfCache *cache, pid_t pid, pid_t tid, const Region *region,
                           CounterSet *counters);

// To be called after each sample. Drops the least recently used files down to the capacity; nothing
// else drops a parsed file.
void elf_cache_trim(ElfCache *cache);

// Both accept NULL.
CachedFile *cached_file_ref(CachedFile *file);
void cached_file_unref(CachedFile *file);

// NULL if it is no ELF file, or has been written over; else valid until the next trim. Parsing
// counts as a miss. Finding it parsed counts as a hit once for each mapping: on its first use.
const ParsedFile *cached_file_parse(CachedFile *file, bool is_first_use, CounterSet *counters);

// These two do not parse the file, and read it only once. The second gives AddressRanges.
const RuntimeFile *cached_file_runtime(CachedFile *file);
const GArray *cached_file_registry_roots(CachedFile *file);

bool cached_file_read(const CachedFile *file, uint64_t offset, void *buffer, size_t size);

// A descriptor of the file that the caller must close, or -1.
int cached_file_duplicate(const CachedFile *file);
