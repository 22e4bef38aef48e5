// Unwinds made-up registers and stacks against the C library's real unwind tables.
#include "bpf/unwind/arches.h"
#include "bpf/unwind/unwind.h"
#include "lib/fuzz/fuzz.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <string.h>

enum {
    FILE_END = 2 << 20, // the library lies at 0, generated code after it, and then the stack
    GENERATED_END = 3 << 20,
    STACK_START = 4 << 20,
    MAX_WORDS = 1024,
};

static UnwindTable *open_c_library(void)
{
    struct link_map *library;
    if (dlinfo(dlopen("libc.so.6", RTLD_NOW), RTLD_DI_LINKMAP, &library) != 0)
        g_error("cannot find the C library");
    elf_version(EV_CURRENT);
    Elf *elf = elf_begin(open(library->l_name, O_RDONLY), ELF_C_READ_MMAP, NULL);
    return unwind_table_new(elf, library->l_name, NULL);
}

static bool find_code(void *table, uint64_t address, Code *code)
{
    *code = (Code){address < FILE_END ? table : NULL, address, table};
    return address < GENERATED_END;
}

// Most words point at code or into the stack, or else nearly every walk would end at once.
static uint64_t decode_word(const uint8_t *data)
{
    uint32_t word;
    memcpy(&word, data, sizeof word);
    const uint64_t choices[] = {word % FILE_END, STACK_START + word % MAX_WORDS * 8,
                                word % (2 * STACK_START), (uint64_t)(int16_t)word};
    return choices[word >> 30];
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static UnwindTable *table;
    static Unwound unwound;
    if (!table)
        table = open_c_library();
    ThreadState thread = {.arch = arch_of_host(false)};
    size_t count = MIN(size / sizeof(uint32_t), MAX_WORDS);
    if (count <= thread.arch->register_count)
        return 0;
    g_autofree uint64_t *words = g_new0(uint64_t, count);
    for (size_t i = 0; i < count; i++)
        words[i] = decode_word(data + i * sizeof(uint32_t));
    for (unsigned i = 0; i < thread.arch->register_count; i++)
        registers_set(&thread.registers, i, words[i]);
    StackPiece piece = {STACK_START, count * sizeof *words, 0};
    thread.stack = (StackCopy){.bytes = (const uint8_t *)words, .pieces = &piece, .piece_count = 1};

    unwind(&thread, &(CodeFinder){.find = find_code, .context = table}, &unwound);
    g_assert(unwound.depth >= 1 && unwound.depth <= UNWIND_MAX_FRAMES);
    g_assert((int)unwound.outcome < UNWIND_OUTCOME_COUNT);
    for (size_t i = 1; i < unwound.depth; i++)
        g_assert(unwound.frames[i].address < GENERATED_END + 1);
    return 0;
}
