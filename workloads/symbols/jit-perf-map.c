// Like a JIT, the program generates a function and lists it in /tmp/perf-PID.map. Later it appends
// a second one, with "0x" before the numbers, as some runtimes write them. Each calls an ordinary
// leaf, which tells whose samples are whose.
#include <flametest/workload.h>

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

typedef void Leaf(unsigned long rounds);
typedef void Generated(Leaf *leaf, unsigned long rounds);

// It refers to no address, so a copy runs anywhere. The linker marks the ends of its section.
static FT_FRAME __attribute__((section("jit_template"))) void call_leaf(Leaf *leaf,
                                                                        unsigned long rounds)
{
    leaf(rounds);
}
extern const char __start_jit_template[], __stop_jit_template[];

static FT_FRAME void spin_under_first(unsigned long rounds)
{
    FT_SPIN(rounds);
}

static FT_FRAME void spin_under_second(unsigned long rounds)
{
    FT_SPIN(rounds);
}

static FT_FRAME void spin_in_warm_up(unsigned long rounds)
{
    FT_SPIN(rounds);
}

static Generated *newest;

static void warm_up_newest(unsigned long rounds)
{
    newest(spin_in_warm_up, rounds);
}

static void generate_and_run(int map, const char *prefix, const char *name, Leaf *leaf)
{
    size_t size = (uintptr_t)__stop_jit_template - (uintptr_t)__start_jit_template;
    char *code = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    FT_CHECK(code != MAP_FAILED);
    memcpy(code, __start_jit_template, size);
    __builtin___clear_cache(code, code + size);
    if (mprotect(code, size, PROT_READ | PROT_EXEC) != 0)
        ft_skip("anonymous memory cannot hold code here: %s", strerror(errno));
    FT_CHECK(
        dprintf(map, "%s%" PRIxPTR " %s%zx %s\n", prefix, (uintptr_t)code, prefix, size, name) > 0);

    newest = (Generated *)code;
    ft_warm_up("generated", warm_up_newest);
    FT_PHASE_SHARE ("generated", 0.5, rounds)
        newest(leaf, rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    char path[32];
    snprintf(path, sizeof path, "/tmp/perf-%d.map", getpid());
    int map = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644);
    if (map < 0)
        ft_skip("cannot create %s: %s", path, strerror(errno));
    ft_remove_at_end(path);
    ft_gate();
    generate_and_run(map, "", "jit_first", spin_under_first);
    generate_and_run(map, "0x", "jit_second", spin_under_second);
    ft_finish();
}
