// The program registers unwind tables, as a JIT compiler does, and then walks its own stack in a
// loop. With tables registered, libgcc before version 13 searches them under a mutex. A signal
// handler that unwinds with libgcc too waits for that mutex in the thread that holds it.
#include <flametest/workload.h>

#include <unwind.h>

enum {
    TABLES = 200 // the search through them keeps the mutex held for much of the time
};

void __register_frame(const void *table);

// The least that libgcc accepts as an .eh_frame: a CIE that no function uses, and the end mark.
static const struct {
    uint32_t length, id;
    uint8_t version, augmentation, code_alignment, data_alignment, return_register, padding[3];
    uint32_t end;
} empty_table = {.length = 12, .version = 1, .code_alignment = 1, .data_alignment = 1};

FT_SPINNER(spin_before_unwinding)

static _Unwind_Reason_Code count_frame(struct _Unwind_Context *context, void *depth)
{
    (void)context;
    ++*(int *)depth;
    return _URC_NO_REASON;
}

static FT_FRAME void unwind_own_stack(unsigned long rounds)
{
    while (rounds--) {
        int depth = 0;
        _Unwind_Backtrace(count_frame, &depth);
        FT_PROVE(depth >= 3, "the program's own walk found only %d frames", depth);
    }
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    FT_PHASE ("ordinary", rounds)
        spin_before_unwinding(rounds);
    for (int i = 0; i < TABLES; i++)
        __register_frame(&empty_table);
    FT_PHASE ("unwinding", rounds)
        unwind_own_stack(rounds);
    ft_finish();
}
