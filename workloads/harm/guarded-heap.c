// The program has its own malloc, which a preloaded profiler gets too. Each block lies between two
// fences, and a freed one is painted over and never used again. So a write past either end, or
// after free, stays to be seen. With the usual malloc it does harm only now and then.
// part plugin.so: -DLIBRARY=plugin
#include "../mappings/library.h"

#ifndef PART_LIBRARY
#include <dlfcn.h>
#include <malloc.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier): glibc's allocator, under its other names
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void *__libc_memalign(size_t alignment, size_t size);
void __libc_free(void *block);
// NOLINTEND(bugprone-reserved-identifier)

// The start, the work and the exit each have a part of the heap. What does not fit comes from
// glibc, so that a profiler's memory grows by a bounded amount.
enum {
    PART_BYTES = 8 << 20,
    HEAP_BYTES = 3 * PART_BYTES,
    LARGEST_BLOCK = 64 << 10,
    FENCE = 32,
    PAINT = 0xa5
};

enum {
    UNUSED,
    LIVE,
    BEING_FREED,
    FREED
};

typedef struct {
    uint32_t size;
    atomic_int state;
} Block;

typedef struct {
    int overruns, uses_after_free;
} Damage;

// There is no lock, so a signal handler or a fork meets none.
static _Alignas(FENCE) unsigned char heap[HEAP_BYTES];
static Block blocks[HEAP_BYTES / FENCE]; // by where they start
static atomic_size_t heap_used, heap_limit = PART_BYTES;
static atomic_int false_frees;
static bool was_reported;

FT_SPINNER(spin_beside_guarded_heap)

static Block *block_at(const void *start)
{
    uintptr_t offset = (uintptr_t)start - (uintptr_t)heap;
    return offset < HEAP_BYTES ? &blocks[offset / FENCE] : NULL;
}

// Returns zeroed memory, or NULL if it does not fit.
static void *carve(size_t alignment, size_t size)
{
    if (size > LARGEST_BLOCK || alignment > LARGEST_BLOCK)
        return NULL;
    size_t step = FENCE;
    while (step < alignment)
        step *= 2;
    size_t room = step + (size + FENCE - 1) / FENCE * FENCE + FENCE;
    size_t offset = heap_used;
    do {
        if (offset + room > heap_limit)
            return NULL;
    } while (!atomic_compare_exchange_weak(&heap_used, &offset, offset + room));
    unsigned char *start = heap + offset + FENCE;
    start += -(uintptr_t)start % step;
    memset(start - FENCE, PAINT, FENCE);
    memset(start + size, PAINT, FENCE);
    block_at(start)->size = (uint32_t)size;
    block_at(start)->state = LIVE;
    return start;
}

void *memalign(size_t alignment, size_t size)
{
    void *start = carve(alignment, size);
    return start ? start : __libc_memalign(alignment, size);
}

void *malloc(size_t size)
{
    return memalign(_Alignof(max_align_t), size);
}

void *aligned_alloc(size_t alignment, size_t size)
{
    return memalign(alignment, size);
}

int posix_memalign(void **memptr, size_t alignment, size_t size)
{
    *memptr = memalign(alignment, size);
    return *memptr ? 0 : ENOMEM;
}

void *calloc(size_t nmemb, size_t size)
{
    size_t bytes;
    void *start = __builtin_mul_overflow(nmemb, size, &bytes) ? NULL : carve(FENCE, bytes);
    return start ? start : __libc_calloc(nmemb, size);
}

void free(void *ptr)
{
    Block *block = block_at(ptr);
    if (!block) {
        __libc_free(ptr);
    } else if ((uintptr_t)ptr % FENCE == 0 &&
               atomic_compare_exchange_strong(&block->state, &(int){LIVE}, BEING_FREED)) {
        memset(ptr, PAINT, block->size);
        block->state = FREED;
    } else {
        false_frees++;
    }
}

void *realloc(void *ptr, size_t size)
{
    const Block *block = block_at(ptr);
    if (!block)
        return ptr ? __libc_realloc(ptr, size) : malloc(size);
    void *moved = size ? malloc(size) : NULL;
    if (moved)
        memcpy(moved, ptr, size < block->size ? size : block->size);
    if (moved || size == 0)
        free(ptr);
    return moved;
}

size_t malloc_usable_size(void *ptr)
{
    if (block_at(ptr))
        return block_at(ptr)->size;
    size_t (*ask_glibc)(void *ptr) = dlsym(RTLD_NEXT, "malloc_usable_size");
    return ask_glibc(ptr);
}

static bool is_painted(const unsigned char *start, size_t size)
{
    return size == 0 || (*start == PAINT && memcmp(start, start + 1, size - 1) == 0);
}

static Damage inspect_heap(void)
{
    Damage damage = {0, false_frees};
    for (size_t offset = FENCE; offset < heap_used; offset += FENCE) {
        const unsigned char *start = heap + offset;
        const Block *block = block_at(start);
        int state = block->state;
        if (state == UNUSED)
            continue;
        damage.overruns +=
            !is_painted(start - FENCE, FENCE) || !is_painted(start + block->size, FENCE);
        damage.uses_after_free += state == FREED && !is_painted(start, block->size);
    }
    return damage;
}

static void prove_that_damage_shows(void)
{
    char *volatile text = strdup("from the C library");
    if (!block_at(text))
        ft_skip("the C library does not call the program's malloc");
    size_t first = (size_t)((unsigned char *)text - heap), past = first + strlen(text) + 1;
    free(text);
    Damage before = inspect_heap();
    heap[first] = heap[past] = 0;
    Damage after = inspect_heap();
    heap[first] = heap[past] = PAINT;
    FT_PROVE(after.overruns > before.overruns && after.uses_after_free > before.uses_after_free,
             "the heap does not show damage");
}

// A profiler does most of its allocating as it writes its profile, when the truth is written.
static void after_profiler_stops(int status, void *unused)
{
    (void)status, (void)unused;
    Damage damage = inspect_heap();
    if (was_reported || damage.overruns + damage.uses_after_free == 0)
        return;
    dprintf(STDERR_FILENO, "at the exit, %d blocks were overrun and %d used after free\n",
            damage.overruns, damage.uses_after_free);
    abort();
}

// Not atexit, whose handlers run before the destructors of the libraries.
static void before_profiler_starts(void)
{
    FT_CHECK(on_exit(after_profiler_stops, NULL) == 0);
}

__attribute__((section(".preinit_array"),
               used)) static void (*preinit)(void) = before_profiler_starts;

// A thread and a library that come and go make a profiler allocate and free.
static void *load_and_unload(void *unused)
{
    Library plugin = library_load(ft_part("plugin.so"), "plugin");
    FT_PROVE(dlclose(plugin.handle) == 0, "%s", dlerror());
    return unused;
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    heap_limit += PART_BYTES;
    prove_that_damage_shows();
    ft_gate();
    ft_thread_run(load_and_unload, NULL);
    FT_PHASE ("ordinary", rounds)
        spin_beside_guarded_heap(rounds);
    Damage damage = inspect_heap();
    ft_fact("blocks_overrun", damage.overruns);
    ft_fact("blocks_used_after_free", damage.uses_after_free);
    was_reported = damage.overruns + damage.uses_after_free > 0;
    heap_limit += PART_BYTES;
    ft_finish();
}
#endif
