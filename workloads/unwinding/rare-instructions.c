// Three functions have ordinary frames, described by instructions that compilers seldom write: a
// DW_CFA_nop between two rules, the signed and extended forms, and an advance of four bytes. A
// profiler that stops at one, or misreads its operands, looks for the caller in the wrong place.
#include "assembly_rules.h"

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    work_in_assembly();
    ft_finish();
}
