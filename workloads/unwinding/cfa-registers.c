// Any register that calls preserve can be the base of a frame: the dynamic loader's trampoline uses
// rbx. Six leaves use one each. Then six nested functions do, above a callee that has saved them
// all and put other values there. An unwinder that follows only rsp and rbp loses every caller.
#include "proofs.h"

typedef void Work(unsigned long rounds);

Work leaf_based_on_rbx, leaf_based_on_rbp, leaf_based_on_r12, leaf_based_on_r13, leaf_based_on_r14,
    leaf_based_on_r15, based_on_rbx;

static Work *const leaves[] = {leaf_based_on_rbx, leaf_based_on_rbp, leaf_based_on_r12,
                               leaf_based_on_r13, leaf_based_on_r14, leaf_based_on_r15};

enum {
    LEAF_COUNT = sizeof leaves / sizeof *leaves
};

static FT_FRAME void call_assembly(Work *function, unsigned long rounds)
{
    function(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    FT_PROVE(has_eh_frame_rules(based_on_rbx), "the assembly has no unwind rules");
    ft_gate();
    for (size_t i = 0; i < LEAF_COUNT; i++)
        FT_PHASE_SHARE ("leaves", 1.0 / LEAF_COUNT, rounds)
            call_assembly(leaves[i], rounds);
    FT_PHASE ("nested", rounds)
        call_assembly(based_on_rbx, rounds);
    ft_finish();
}
