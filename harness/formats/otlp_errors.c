#include "harness/formats/otlp_errors.h"

#include <glib.h>
#include <inttypes.h>

// Those of its general and native unwinders. A reason that we count too has our name for it, and
// any other has the agent's.
static const struct {
    uint64_t code;
    const char *reason;
} reasons[] = {
    {1, "unreachable"},
    {2, "truncated"},
    {3, "empty_stack"},
    {5, "max_tail_calls"},
    {4000, "no_info"},
    {4001, "lookup_stack_delta_outer_map"},
    {4002, "lookup_stack_delta_inner_map"},
    {4003, "exceeded_delta_lookup_iterations"},
    {4004, "lookup_range"},
    {4005, "unsupported_rule"},
    {4006, "stack_delta_stop"},
    {4007, "stack_unreadable"},
    {4008, "lr_unwinding_mid_trace"},
    {4009, "read_kernelmode_regs"},
    {4010, "chase_irq_stack_link"},
    {4011, "unexpected_kernel_address"},
    {4012, "no_mapping"},
    {4013, "zero_register"},
    {4014, "small_pc"},
    {4015, "bad_unwind_info_index"},
    {4016, "aarch64_32bit_compat_mode"},
    {4017, "x64_32bit_compat_mode"},
    {4018, "unsupported_mapping"},
    {4019, "no_vma"},
    {4020, "non_executable_vma"},
};

char *otlp_errors_frame_name(uint64_t code)
{
    for (size_t i = 0; i < G_N_ELEMENTS(reasons); i++)
        if (reasons[i].code == code)
            return g_strdup_printf("[unwind-error:%s]", reasons[i].reason);
    return g_strdup_printf("[unwind-error:code_%" PRIu64 "]", code);
}
