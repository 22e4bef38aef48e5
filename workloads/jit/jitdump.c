// Generated code is named only in a jitdump file. An executable mapping of that file tells a
// profiler where it is.
#include "../mappings/noexec.h"
#include "generated.h"

#include <link.h>
#include <time.h>

#define NAME "dumped_function"

enum {
    JITDUMP_MAGIC = 0x4a695444,
    CODE_LOAD = 0
};

extern const ElfW(Ehdr) __ehdr_start;

FT_SPINNER(spin_under_dumped)

static uint64_t now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * UINT64_C(1000000000) + now.tv_nsec;
}

static void append(int file, const void *bytes, size_t size)
{
    FT_CHECK(write(file, bytes, size) == (ssize_t)size);
}

static void dump(Generated *code)
{
    const char *path = ft_scratch("jit-%d.dump", getpid());
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0644);
    struct {
        uint32_t magic, version, size, machine, padding, pid;
        uint64_t time_ns, flags;
    } header = {JITDUMP_MAGIC, 1, sizeof header, __ehdr_start.e_machine, 0, getpid(), now_ns(), 0};
    append(file, &header, sizeof header);
    skip_if_noexec(path);
    FT_CHECK(mmap(NULL, sizeof header, PROT_READ | PROT_EXEC, MAP_PRIVATE, file, 0) != MAP_FAILED);
    struct {
        uint32_t kind, size;
        uint64_t time_ns;
        uint32_t pid, tid;
        uint64_t address, code_address, code_size, number;
    } load = {CODE_LOAD,
              sizeof load + sizeof NAME + TEMPLATE_SIZE,
              now_ns(),
              getpid(),
              getpid(),
              (uintptr_t)code,
              (uintptr_t)code,
              TEMPLATE_SIZE,
              1};
    append(file, &load, sizeof load);
    append(file, NAME, sizeof NAME);
    append(file, code, TEMPLATE_SIZE);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    Generated *code = generate();
    dump(code);
    warm_up_generated("generated", code);
    FT_PHASE ("generated", rounds)
        code(spin_under_dumped, rounds);
    ft_finish();
}
