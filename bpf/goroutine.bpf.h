// Finds the goroutine that a thread of Go works for, from the runtime's own records: a `g` for each
// goroutine and system stack, and an `m` for each thread. It knows those of Go 1.18 and later.
#pragma once

#include "bpf/kernel_types.h"
#include "bpf/ring.bpf.h"

enum {
    G_STACK_BOTTOM = 0,
    G_STACK_TOP = 8,
    G_THREAD = 48,
    G_SAVED_SP = 56,
    G_SAVED_PC = 64,
    M_SYSTEM_G = 0,
    // Go 1.25 took a word out of the saved registers, of which an `m` has a set too.
    M_GOROUTINE_OF_1_25 = 184,
    G_SAVED_LINK_OF_1_25 = 88,
    G_SLOTS_IN_TLS = 16,
};

static bool is_on_stack_of(__u64 g, __u64 sp)
{
    return sp >= read_user_word(g + G_STACK_BOTTOM) && sp < read_user_word(g + G_STACK_TOP);
}

// Returns its `m`, or 0 if `g` is no such record.
static __u64 thread_of(__u64 g)
{
    __u64 m = g ? read_user_word(g + G_THREAD) : 0;
    __u64 system_g = m ? read_user_word(m + M_SYSTEM_G) : 0;
    return system_g && read_user_word(system_g + G_THREAD) == m ? m : 0;
}

struct thread_search {
    __u64 thread_pointer, m;
};

static long try_tls_slot(__u32 index, struct thread_search *search)
{
    search->m = thread_of(read_user_word(search->thread_pointer - 8 * ((__u64)index + 1)));
    return search->m != 0;
}

// Go code keeps its `g` in a register. C code does not, but on x86-64 it is thread-local too.
// It is global so that the verifier checks it once.
__noinline int find_goroutine(__u64 g_register, __u64 thread_pointer, __u64 sp,
                              struct goroutine *found)
{
    if (!found)
        return 0;
    struct thread_search search = {thread_pointer, thread_of(g_register)};
    if (!search.m)
        bpf_loop(G_SLOTS_IN_TLS, try_tls_slot, &search, 0);
    if (!search.m)
        return 0;
    __u64 added = 0, g = read_user_word(search.m + M_GOROUTINE_OF_1_25);
    if (!g || read_user_word(g + G_THREAD) != search.m) {
        added = 8;
        g = read_user_word(search.m + M_GOROUTINE_OF_1_25 + added);
    }
    if (!g || read_user_word(g + G_THREAD) != search.m)
        return 0;
    found->bottom = read_user_word(g + G_STACK_BOTTOM);
    found->top = read_user_word(g + G_STACK_TOP);
    __u64 saved_sp = read_user_word(g + G_SAVED_SP);
    if (is_on_stack_of(g, saved_sp) && is_on_stack_of(read_user_word(search.m + M_SYSTEM_G), sp)) {
        found->sp = saved_sp;
        found->pc = read_user_word(g + G_SAVED_PC);
        found->link = read_user_word(g + G_SAVED_LINK_OF_1_25 + added);
    }
    return 0;
}
