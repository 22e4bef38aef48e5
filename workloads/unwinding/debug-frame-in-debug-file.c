// The only unwind rules are in the .debug_frame of a separate debug file.
// build: -fomit-frame-pointer -fno-asynchronous-unwind-tables -fno-unwind-tables
// then: $OBJCOPY --only-keep-debug "$out" "$out.debug"
// then: $OBJCOPY --strip-debug --add-gnu-debuglink="$out.debug" "$out"
#include "../symbols/elf_facts.h"
#include "chain.h"

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    FT_PROVE(!has_eh_frame_rules(spin_in_chain) &&
                 !elf_section(elf_read(ft_program()), ".debug_frame"),
             "the program itself has the rules");
    ft_gate();
    FT_PHASE ("chain", rounds)
        outer_caller(rounds);
    ft_finish();
}
