// The program is fully stripped, and its only unwind rules are in the .debug_frame of the file
// that its debug link names. Its functions are exported, so that every profiler can name them.
// build: -rdynamic -fomit-frame-pointer -fno-asynchronous-unwind-tables -fno-unwind-tables
// then: $OBJCOPY --only-keep-debug "$out" "$out.debug"
// then: $OBJCOPY --strip-all --add-gnu-debuglink="$out.debug" "$out"
#define CHAIN_LINKAGE extern
#include "../symbols/elf_facts.h"
#include "chain.h"

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ElfFile program = elf_read(ft_program());
    prove_stripped_but_for(program, ".gnu_debuglink");
    FT_PROVE(!has_eh_frame_rules(spin_in_chain) && !elf_section(program, ".debug_frame"),
             "the program itself has the rules");
    ft_gate();
    FT_PHASE ("chain", rounds)
        outer_caller(rounds);
    ft_finish();
}
