// Holds a program of `flametest hunt` at one instruction of a PLT stub. A loop takes that
// instruction's place for a while, and then drops what those before it have pushed.
#include "flametest/walk.h"

#ifdef __x86_64__
#include <fcntl.h>
#include <unistd.h>

enum {
    STUB_PUSH = 6,
    STUB_JUMP_TO_HEADER = 11,
    STUB_SIZE = 16,
    HEADER_JUMP = 6,
    POP_RAX = 0x58,
    RET = 0xc3,
};

static const struct {
    bool is_in_header;
    unsigned offset, words_pushed;
} instructions[] = {{false, 0, 0},
                    {false, STUB_PUSH, 0},
                    {false, STUB_JUMP_TO_HEADER, 1},
                    {true, 0, 1},
                    {true, HEADER_JUMP, 2}};

// The fourth argument is in rcx, which `loop` counts down.
typedef void Loop(int, int, int, uint64_t turns);

// Unlike mprotect, this leaves the memory map as it is.
static void poke(int memory, const void *place, const void *bytes, size_t size)
{
    if (pwrite(memory, bytes, size, (off_t)(uintptr_t)place) < 0)
        ft_skip("cannot change code through /proc/thread-self/mem: %s", strerror(errno));
}

static const char *operand_before(const char *end)
{
    int32_t distance;
    memcpy(&distance, end - sizeof distance, sizeof distance);
    return end + distance;
}

FT_FRAME void ft_spin_in_stub(FtWalk *walk, unsigned instruction)
{
    const char *stub; // of a function that nothing else calls
    __asm__("lea lldiv@PLT(%%rip), %0" : "=r"(stub));
    // With branch tracking, a stub has one depth throughout.
    bool is_lazy = stub[STUB_PUSH] == '\x68' && stub[STUB_JUMP_TO_HEADER] == '\xe9';
    instruction = is_lazy ? instruction : 0;
    const char *place =
        (instructions[instruction].is_in_header ? operand_before(stub + STUB_SIZE) : stub) +
        instructions[instruction].offset;
    unsigned char loop[] = {0xe2, 0xfe, POP_RAX, POP_RAX, RET}, original[sizeof loop];
    loop[2 + instructions[instruction].words_pushed] = RET;
    memcpy(original, place, sizeof original);

    int memory = open("/proc/thread-self/mem", O_WRONLY | O_CLOEXEC); // the leader may have gone
    const char *unbound = stub + STUB_PUSH;
    if (is_lazy)
        poke(memory, operand_before(unbound), &unbound, sizeof unbound);
    poke(memory, place, loop, sizeof loop);
    ((Loop *)stub)(0, 0, 0, walk->turns);
    walk->turns = 0;
    poke(memory, place, original, sizeof original);
    close(memory);
}
#endif
