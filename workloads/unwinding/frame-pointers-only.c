// There are frame pointers everywhere and no unwind tables. Calls go through pointers, and an
// unused buffer still holds the return addresses of earlier calls. A profiler that needs tables
// stops at the leaf, and one that searches the stack finds callers that have long returned.
// build: -fno-asynchronous-unwind-tables -fno-unwind-tables
// then: $OBJCOPY --remove-section=.debug_frame "$out"
#include "proofs.h"

enum {
    BUFFER_WORDS = 32
};

FT_SPINNER(spin_without_tables)

static void (*volatile leaf)(unsigned long) = spin_without_tables;
static void *stale_address;

static FT_FRAME void note_return_address(void)
{
    stale_address = __builtin_return_address(0);
}

static FT_FRAME void long_returned(void)
{
    note_return_address();
}

static FT_FRAME void holds_stale_addresses(unsigned long rounds)
{
    void *volatile buffer[BUFFER_WORDS];
    for (int i = 0; i < BUFFER_WORDS; i++)
        buffer[i] = stale_address;
    leaf(rounds);
    (void)buffer[0];
}

static void (*volatile middle)(unsigned long) = holds_stale_addresses;

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    FT_PROVE(!has_eh_frame_rules(spin_without_tables), "the program has unwind tables");
    long_returned();
    ft_gate();
    FT_PHASE ("chain", rounds)
        middle(rounds);
    ft_finish();
}
