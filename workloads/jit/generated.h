// What the cases about generated code share: code to copy, memory to run it in, and a perf map.
#pragma once

#include <flametest/workload.h>

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

typedef void Leaf(unsigned long rounds);

// It calls an ordinary leaf, which any profiler can name. That tells whose samples are whose.
typedef void Generated(Leaf *leaf, unsigned long rounds);

// It refers to no address, so a copy runs anywhere. The linker marks the ends of its section.
static FT_FRAME __attribute__((section("jit_template"))) void call_leaf(Leaf *leaf,
                                                                        unsigned long rounds)
{
    leaf(rounds);
}
extern const char __start_jit_template[], __stop_jit_template[];

#define TEMPLATE_SIZE ((uintptr_t)__stop_jit_template - (uintptr_t)__start_jit_template)

static inline void *place_code(const void *from, size_t size)
{
    char *code = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    FT_CHECK(code != MAP_FAILED);
    memcpy(code, from, size);
    __builtin___clear_cache(code, code + size);
    if (mprotect(code, size, PROT_READ | PROT_EXEC) != 0)
        ft_skip("anonymous memory cannot hold code here: %s", strerror(errno));
    return code;
}

static inline Generated *generate(void)
{
    return place_code(__start_jit_template, TEMPLATE_SIZE);
}

static inline void list_in_perf_map(const void *code, size_t size, const char *name)
{
    static int map = -1;
    if (map < 0) {
        char path[32];
        snprintf(path, sizeof path, "/tmp/perf-%d.map", getpid());
        if ((map = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644)) < 0)
            ft_skip("cannot create %s: %s", path, strerror(errno));
        ft_remove_at_end(path);
    }
    FT_CHECK(dprintf(map, "%" PRIxPTR " %zx %s\n", (uintptr_t)code, size, name) > 0);
}

FT_SPINNER(spin_in_warm_up)

static Generated *being_warmed_up;

static inline void call_being_warmed_up(unsigned long rounds)
{
    being_warmed_up(spin_in_warm_up, rounds);
}

static inline void warm_up_generated(const char *phase, Generated *code)
{
    being_warmed_up = code;
    ft_warm_up(phase, call_being_warmed_up);
}
