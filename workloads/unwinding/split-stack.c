// With -fsplit-stack, a function whose frame does not fit is called again by __morestack, on a new
// segment of stack. The rules and the frame pointers of __morestack lead back to the old one.
// processor: x86_64
// requires: -fsplit-stack
// build: -fsplit-stack
#include "../mappings/own_image.h"

// Code that calls the C library stays on the first stack, where there is room for it.
#define ON_FIRST_STACK __attribute__((no_split_stack))

enum {
    PAGE_BYTES = 4096,
    FIRST_SEGMENT_BYTES = 16 << 10, // what libgcc takes the thread's own stack to hold
    ROOMY_SEGMENT_BYTES = 1 << 20,
};

static volatile uintptr_t page_of_frame;

FT_SPINNER(spin_on_new_segment)

static FT_FRAME void outgrows_segment(unsigned long rounds)
{
    char frame[FIRST_SEGMENT_BYTES];
    page_of_frame = (uintptr_t)frame / PAGE_BYTES;
    spin_on_new_segment(rounds);
}

// The segment is kept for the next call, so a profiler's signal handler has room on it.
static FT_FRAME void make_roomy_segment(void)
{
    char frame[ROOMY_SEGMENT_BYTES];
    page_of_frame = (uintptr_t)frame / PAGE_BYTES;
}

static FT_FRAME ON_FIRST_STACK void before_split(unsigned long rounds)
{
    outgrows_segment(rounds);
}

ON_FIRST_STACK int main(int argc, char **argv)
{
    ft_start(argc, argv);
    make_roomy_segment();
    before_split(0);
    FT_PROVE(mapping_of((void *)(page_of_frame * PAGE_BYTES)).end != mapping_of(&argc).end,
             "the stack was not split");
    ft_gate();
    FT_PHASE ("split", rounds)
        before_split(rounds);
    ft_finish();
}
