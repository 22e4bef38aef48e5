// Looks at the kernel's part of each stack. The kernel's code is not read; its ways in are known.
#include "harness/judge/stack_aspects.h"
#include "harness/model/glob.h"

#include <string.h>

// perf separates the parts of a call chain with PERF_CONTEXT_* values, which lie from here up. A
// profiler may have taken one off, as for a return address.
#define LOWEST_CONTEXT_MARKER ((uint64_t)-4096)

// The way into a system call, on x86 and on arm64. Interrupts nest, but system calls do not.
static const struct {
    const char *glob;
    int rank;
} ways_in[] = {
    {"entry_SYSCALL_*", 1}, {"entry_SYSENTER_*", 1},   {"entry_INT80_*", 1},
    {"do_syscall_64", 2},   {"do_fast_syscall_32", 2}, {"do_int80_syscall_32", 2},
    {"x64_sys_call", 3},    {"ia32_sys_call", 3},      {"__x64_sys_*", 4},
    {"__ia32_sys_*", 4},    {"el0t_64_sync", 1},       {"el0t_64_sync_handler", 2},
    {"el0_svc", 3},         {"do_el0_svc", 4},         {"invoke_syscall*", 5},
    {"__arm64_sys_*", 6},
};

// 0 for a frame that is not on the way in. `ranks` remembers it for each frame.
static int rank_of(GHashTable *ranks, const Frame *frame)
{
    gpointer rank = NULL;
    if (!frame->function || g_hash_table_lookup_extended(ranks, frame, NULL, &rank))
        return GPOINTER_TO_INT(rank);
    for (size_t i = 0; i < G_N_ELEMENTS(ways_in); i++)
        if (glob_matches(ways_in[i].glob, frame->function, strlen(frame->function)))
            rank = GINT_TO_POINTER(ways_in[i].rank);
    g_hash_table_insert(ranks, (gpointer)frame, rank);
    return GPOINTER_TO_INT(rank);
}

// On x86 the stub asm_NAME calls the handler NAME.
static bool is_stub_of(const Frame *stub, const Frame *handler)
{
    return stub->function && handler->function && g_str_has_prefix(stub->function, "asm_") &&
           g_str_equal(stub->function + strlen("asm_"), handler->function);
}

// What is wrong with a kernel frame that follows `outer`, another; or NULL.
static const char *fault_after(GHashTable *ranks, const Frame *outer, const Frame *frame,
                               int highest_rank)
{
    int rank = rank_of(ranks, frame);
    if (frame->flags & FRAME_INLINED)
        return NULL;
    if ((frame == outer && frame->address) || (rank > 0 && frame->function == outer->function))
        return "this frame is doubled";
    bool entry_is_late = rank == 1 && rank_of(ranks, outer) != 1;
    if ((rank > 0 && rank < highest_rank) || entry_is_late || is_stub_of(frame, outer))
        return "the kernel's frames are out of order: this one is nearer to its entry";
    return NULL;
}

static int find_marker(const Stack *stack)
{
    for (uint32_t i = 0; i < stack->depth; i++)
        if (stack->frames[i]->address >= LOWEST_CONTEXT_MARKER &&
            !(stack->frames[i]->flags & FRAME_ERROR))
            return (int)i;
    return -1;
}

// A loaded module's frames, such as "[ext4]" or "bpf_prog_...", may lack the kernel's mark.
static bool is_in_user_space(const Frame *frame)
{
    if (frame->flags & FRAME_ERROR)
        return false;
    return frame->module ? frame->module->path[0] == '/' : g_strcmp0(frame->function, "main") == 0;
}

static void inspect_stack(GHashTable *ranks, const Stack *stack, Inspection *inspection)
{
    const Frame *outer = NULL;
    int at = find_marker(stack), highest_rank = 0;
    const char *fault = at >= 0 ? "this is a PERF_CONTEXT_* marker, not an address" : NULL;
    for (uint32_t i = 0; !fault && i < stack->depth; i++) {
        const Frame *frame = stack->frames[i];
        at = (int)i;
        if (frame->flags & FRAME_KERNEL) {
            fault = outer ? fault_after(ranks, outer, frame, highest_rank) : NULL;
            highest_rank = MAX(highest_rank, rank_of(ranks, frame));
            outer = frame;
        } else if (outer && is_in_user_space(frame)) {
            fault = "a user frame lies below the kernel's";
        }
    }
    if (fault)
        inspection_faulty(inspection, stack, at, "%s", fault);
    else if (outer)
        inspection_sound(inspection, stack);
}

static void inspect(const Round *round, Inspection *inspection)
{
    g_autoptr(GHashTable) ranks = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < round->stacks->len; i++)
        inspect_stack(ranks, round->stacks->pdata[i], inspection);
}

const Aspect kernel_stack_aspect = {
    .name = "profile/kernel-stack",
    .rule = "kernel frames lie below the user's, from the kernel's entry to the leaf, and each is "
            "an address",
    .cause = "The kernel gives its frames from the leaf outwards and before the user's, and perf "
             "puts a PERF_CONTEXT_* marker before each part. Leave out every value from "
             "PERF_CONTEXT_MAX up, and turn both parts the same way. The kernel's part already "
             "starts with the sampled address, so adding that doubles the leaf.",
    .needs = ABILITY_KERNEL_FRAMES,
    .inspect = inspect,
};
