// What the unwinder knows about each processor. All are built everywhere, so all can be tested.
#pragma once

#include "bpf/unwind/rule.h"

enum {
    CODE_WINDOW_REACH = 32,
    VSYSCALL_PAGE_SIZE = 4096,
    LONGEST_FRAME_MARK = 20,
};

// The machine code around an address.
typedef struct {
    uint8_t bytes[2 * CODE_WINDOW_REACH]; // the address is in the middle; zeros beyond the file
    bool in_plt;
    bool in_init;            // in .init or .fini
    uint64_t section_offset; // if in one of those
} CodeWindow;

static inline const uint8_t *code_at(const CodeWindow *code)
{
    return code->bytes + CODE_WINDOW_REACH;
}

// What an instruction says of its function's frame.
typedef enum {
    EDGE_NONE,
    EDGE_NEAR,    // it may be just before a prologue, or in an epilogue
    EDGE_OUTSIDE, // it is the first of a prologue, or returns
    EDGE_PUSHED,  // the frame pointer has just been pushed
    EDGE_LEAVING, // it pops the return address, to jump there
    EDGE_BARRIER, // it takes another stack pointer from the thread's own data
} FrameEdge;

// What can be told of the code that comes before an address.
typedef enum {
    MARK_NONE,
    MARK_FRAME_POINTER, // a prologue that sets one up
    MARK_OTHER_PROLOGUE,
    MARK_PADDING,
} FrameMark;

typedef struct Arch Arch;
struct Arch {
    uint16_t elf_machine;
    uint8_t word_size;
    uint8_t register_count;
    uint8_t sp, fp, pc;
    uint8_t return_register; // the same as `pc` where a call pushes the return address
    uint8_t red_zone;        // bytes below the stack pointer that are safe from signals
    uint64_t vsyscall_page;  // whose calls the kernel emulates, with no frame; or 0

    // For each register, its place in the kernel's struct pt_regs and its perf_event number.
    const uint8_t *pt_regs_index, *perf_index;

    // Whether a call ends at the address. `*distance` is from there to its target; 0 if indirect.
    bool (*follows_call)(const CodeWindow *code, int64_t *distance);
    // The length of the code that sets up a frame pointer, if a function starts with it; else 0.
    size_t (*frame_setup_length)(const CodeWindow *code);
    // A rule for the trampoline that returns from a signal handler, if that is here.
    bool (*signal_rule)(const CodeWindow *code, Rule *rule);
    // A rule for well-known code that linkers and C libraries leave without unwind tables.
    bool (*stub_rule)(const Arch *arch, const CodeWindow *code, Rule *rule);
    // The rest may be NULL.
    FrameEdge (*frame_edge)(const CodeWindow *code);
    // Whether the code from here on only calls, moves the stack pointer and returns, as a
    // trampoline does. Then `*pushed_words` lie on top of its return address.
    bool (*returns_plainly)(const CodeWindow *code, unsigned *pushed_words);
    // The last mark that lies wholly in these bytes, and its offset.
    FrameMark (*last_frame_mark)(const uint8_t *bytes, size_t size, size_t *offset);
    // Whether an instruction in these bytes may make room on the stack without writing to it.
    bool (*makes_room)(const uint8_t *bytes, size_t size);
    // A rule for the instructions that set up a frame pointer or that return, in a function which
    // starts `offset` bytes before and spends `setup_length` bytes on the former.
    bool (*frame_edge_rule)(const Arch *arch, const CodeWindow *code, uint64_t offset,
                            size_t setup_length, Rule *rule);
    // A rule for a retpoline, which starts `*offset` bytes before.
    bool (*retpoline_rule)(const Arch *arch, const CodeWindow *code, unsigned *offset, Rule *rule);
    // Takes the signature off a return address.
    uint64_t (*strip_signature)(uint64_t address);
};

extern const Arch arch_x86_64, arch_i386, arch_arm64;

// The rule for code that has put `pushed_words` on the stack since it was called.
void arch_frameless_rule(const Arch *arch, unsigned pushed_words, Rule *rule);

static inline bool arch_call_pushes(const Arch *arch)
{
    return arch->return_register == arch->pc;
}

static inline bool arch_is_vsyscall(const Arch *arch, uint64_t address)
{
    return arch->vsyscall_page && address - arch->vsyscall_page < VSYSCALL_PAGE_SIZE;
}

// Drops what lies beyond the width of the architecture's registers.
static inline uint64_t arch_word(const Arch *arch, uint64_t value)
{
    return arch->word_size == 4 ? (uint32_t)value : value;
}

static inline uint64_t arch_code_address(const Arch *arch, uint64_t return_address)
{
    return arch->strip_signature ? arch->strip_signature(return_address) : return_address;
}
