// gcc moves the unlikely half of a function far away, under a symbol of its own that ends in
// ".cold", and the time is spent there. That code is jumped to, not called: it starts with the
// frame already made. A profiler must show it once, under the function's true caller.
// build: -freorder-blocks-and-partition
#include "elf_facts.h"

static volatile bool take_unlikely_path = true;

// Calling it is what makes a path cold.
static FT_FRAME __attribute__((cold)) void note_unlikely_path(void)
{
}

static FT_FRAME void split_function(unsigned long rounds)
{
    // A call on every path, so that the hot half makes the frame.
    ft_progress();
    if (take_unlikely_path) {
        note_unlikely_path();
        FT_SPIN(rounds);
    }
}

static FT_FRAME void call_split_function(unsigned long rounds)
{
    split_function(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    FT_PROVE(elf_symbol(elf_read(ft_program()), "split_function.cold"), "it was not split");
    ft_gate();
    FT_PHASE ("cold", rounds)
        call_split_function(rounds);
    ft_finish();
}
