// What the programs of `flametest hunt` share. A walk is a chain of calls that ends in a busy leaf.
#pragma once

#include "workload.h"

#include <setjmp.h>

typedef struct FtWalk FtWalk;
typedef void FtStep(FtWalk *walk);

struct FtWalk {
    volatile uint64_t turns; // the leaf counts these down; assembly finds them at offset 0
    FtStep *loaded;          // the way into a library from dlopen; at offset 8
    FtStep *first;
    FtStep *trapped; // runs in the handler of a `ud2`
    FtStep *after_overlay;
    double share;    // of the phase "work"
    unsigned frames; // the calls that FT_ENTER must see, or the case is broken
    unsigned frames_seen;
    void *return_address;
    sigjmp_buf way_out;
};

// Calls `first` again and again, for its share of the phase, each time from ft_walk_once.
void ft_walk(FtWalk *walk);
void ft_walk_once(FtWalk *walk, unsigned long rounds);

// First in each function. One that was inlined, or entered by a jump, has the return address of the
// function before it, so the count proves that the compiler kept the chain's shape.
#define FT_ENTER(walk)                                                                             \
    do {                                                                                           \
        (walk)->frames_seen += (walk)->return_address != __builtin_return_address(0);              \
        (walk)->return_address = __builtin_return_address(0);                                      \
    } while (0)

// Keeps an array on the stack.
#define FT_KEEP(pointer) __asm__ volatile("" : : "r"(pointer) : "memory")

#define FT_INLINED static inline __attribute__((always_inline))

// One instruction, in which hardly a sample lands.
FT_INLINED void ft_idle(void)
{
    __asm__ volatile("nop");
}

// For a function that ends in FT_TAIL_CALL.
#ifdef __clang__
#define FT_TAIL_FRAME __attribute__((noinline, used))
#define FT_TAIL_CALL __attribute__((musttail)) return
#else
#define FT_TAIL_FRAME __attribute__((noipa, used, optimize("O2", "optimize-sibling-calls")))
#define FT_TAIL_CALL
#endif

// These call `step` from qsort, from a signal handler, and from one on a stack of its own.
void ft_call_by_qsort(FtStep *step, FtWalk *walk);
void ft_call_by_signal(FtStep *step, FtWalk *walk);
void ft_call_on_signal_stack(FtStep *step, FtWalk *walk);

// Spends the walk's turns at one instruction of a lazily bound PLT stub: 0 to 2 are the stub's own,
// and 3 and 4 those of the table's header. For x86-64 programs that are linked with `-z now`.
void ft_spin_in_stub(FtWalk *walk, unsigned instruction);

// These load a copy of a library, always from one path. The first writes over the file there, which
// must have been closed. The second renames a new file to that path.
void *ft_dlopen_rewritten(const char *path);
void *ft_dlopen_replaced(const char *path);

// Closes the library, and returns anonymous code at its function's address that calls
// `after_overlay`.
FtStep *ft_overlay(void *library, const char *function);

// Does nothing. gcc moves the code around a call of it into the function's cold part.
__attribute__((cold)) void ft_cold(void);

// Jumps back into ft_walk, for a chain in which some call never returns.
void ft_leave(FtWalk *walk);

// The main thread exits. Another then runs `work`, and finishes the case.
FT_NORETURN void ft_outlive_leader(void (*work)(void *unused));
