// A lazily bound PLT stub pushes a word and jumps to the table's header, which pushes another. So
// the return address is at one of three depths, and the unwind rule computes which from the pc.
// To hold the pc at each of the five instructions in turn, the case puts a loop in its place; those
// before it run as they are. A profiler with one rule for the whole PLT loses the callers.
// build: -fno-builtin -fno-pie -no-pie -fcf-protection=none -Wl,-z,lazy,-z,norelro
#include <flametest/workload.h>

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

void enter_stub(unsigned long rounds, const void *stub);

// Where the instructions start, in a stub and in the header.
enum {
    STUB_JUMP = 0,
    STUB_PUSH = 6,
    STUB_JUMP_TO_HEADER = 11,
    STUB_SIZE = 16,
    HEADER_PUSH = 0,
    HEADER_JUMP = 6,
};

static const char loop_and_leave[4] = "\xe2\xfe\xff\xe2"; // loop .; jmp *%rdx
static const char *volatile stub, *header;

// The target of the instruction that ends here in a relative address.
static const char *target_before(const char *end)
{
    int32_t distance;
    memcpy(&distance, end - sizeof distance, sizeof distance);
    return end + distance;
}

// Unlike mprotect, this leaves the memory map as it is.
static void write_code(const char *place, const char *bytes)
{
    int fd = open("/proc/self/mem", O_WRONLY | O_CLOEXEC);
    if (fd < 0 || pwrite(fd, bytes, sizeof loop_and_leave, (off_t)(uintptr_t)place) < 0)
        ft_skip("cannot change code through /proc/self/mem: %s", strerror(errno));
    close(fd);
}

static FT_FRAME void hold_at(const char *instruction, const char *phase, double share)
{
    char original[sizeof loop_and_leave];
    memcpy(original, instruction, sizeof original);
    write_code(instruction, loop_and_leave);
    FT_PHASE_SHARE (phase, share, rounds)
        enter_stub(rounds, stub);
    write_code(instruction, original);
}

static FT_FRAME void with_nothing_pushed(void)
{
    hold_at(stub + STUB_JUMP, "none", 0.5);
    hold_at(stub + STUB_PUSH, "none", 0.5);
}

static FT_FRAME void with_one_word_pushed(void)
{
    hold_at(stub + STUB_JUMP_TO_HEADER, "one", 0.5);
    hold_at(header + HEADER_PUSH, "one", 0.5);
}

static FT_FRAME void with_two_words_pushed(void)
{
    hold_at(header + HEADER_JUMP, "two", 1);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    // In a program at a fixed address, the address of a library's function is that of its stub.
    stub = (const char *)lldiv;
    if (memcmp(stub, "\xff\x25", 2) != 0 || stub[STUB_PUSH] != '\x68' ||
        stub[STUB_JUMP_TO_HEADER] != '\xe9')
        ft_skip("this linker makes another kind of PLT");
    header = target_before(stub + STUB_SIZE);
    FT_PROVE(memcmp(header + HEADER_PUSH, "\xff\x35", 2) == 0 &&
                 memcmp(header + HEADER_JUMP, "\xff\x25", 2) == 0,
             "the stub does not lead to the header of the PLT");
    // LD_BIND_NOW may have bound it already.
    *(const char *volatile *)target_before(stub + STUB_PUSH) = stub + STUB_PUSH;
    ft_gate();
    with_nothing_pushed();
    with_one_word_pushed();
    with_two_words_pushed();
    ft_finish();
}
