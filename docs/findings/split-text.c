// One page in the middle of the code becomes writable, as when a program patches itself.
#include <sys/mman.h>

enum {
    PAGE = 4096
};

static __attribute__((aligned(PAGE))) void patched(void)
{
}

__attribute__((aligned(PAGE))) void subject(unsigned long turns)
{
    mprotect((void *)patched, PAGE, PROT_READ | PROT_WRITE | PROT_EXEC);
    for (volatile unsigned long left = turns / 2; left;)
        left--;
}
