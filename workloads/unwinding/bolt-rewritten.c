// BOLT has moved some functions to a new segment, and written new unwind tables there. The old
// code, and the old tables under other names, are still in the file.
// processor: x86_64
// needs: llvm-bolt* bolt-16
// build: -gdwarf-4 -fomit-frame-pointer -fno-reorder-blocks-and-partition -Wl,--emit-relocs
// then: bolt=$(compgen -c llvm-bolt | grep -Ex 'llvm-bolt(-[0-9]+)?' | sort -V | tail -n 1)
// then: flags=(--skip-funcs='inner_caller.*' --update-debug-sections)
// then: log=$("$bolt" "$out" -o "$out.new" "${flags[@]}" 2>&1) || { echo "$log" >&2 && exit 1; }
// then: mv "$out.new" "$out"
#include "../symbols/elf_facts.h"
#include "chain.h"

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ElfFile program = elf_read(ft_program());
    const ElfW(Shdr) *old = elf_section(program, ".bolt.org.text");
    FT_PROVE(old && elf_symbol(program, "inner_caller")->st_value - old->sh_addr < old->sh_size &&
                 elf_symbol(program, "spin_in_chain")->st_value - old->sh_addr >= old->sh_size,
             "BOLT did not move the leaf and keep its caller");
    ft_gate();
    FT_PHASE ("chain", rounds)
        outer_caller(rounds);
    ft_finish();
}
