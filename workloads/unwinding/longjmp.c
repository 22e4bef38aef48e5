// longjmp abandons three frames again and again. They stay in memory below the stack pointer, and a
// profiler that keeps its own record of calls never sees them return.
#include <flametest/workload.h>

#include <setjmp.h>

static jmp_buf back;

FT_SPINNER(spin_after_jump)

static FT_FRAME void abandoned(int depth)
{
    if (depth == 0)
        longjmp(back, 1);
    if (depth > 0)
        abandoned(depth - 1);
}

static FT_FRAME void jump_and_spin(void)
{
    if (setjmp(back) == 0) {
        abandoned(2);
        ft_broken("there was no jump");
    }
    spin_after_jump(10);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    FT_PHASE ("jumping", rounds)
        for (unsigned long i = 0; i < rounds; i++)
            jump_and_spin();
    ft_finish();
}
