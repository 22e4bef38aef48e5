#pragma GCC optimize("omit-frame-pointer")

#if defined(__x86_64__)
#define SPOIL_FRAME_POINTER() __asm__ volatile("mov $1, %%ebp" : : : "rbp")
#else
#define SPOIL_FRAME_POINTER() (void)0
#endif

void calledBack(unsigned long rounds);

static __attribute__((noinline)) void c_spinner(unsigned long rounds)
{
    SPOIL_FRAME_POINTER();
    for (volatile unsigned long left = rounds * 1000; left; left = left - 1)
        continue;
}

void c_between(unsigned long rounds)
{
    SPOIL_FRAME_POINTER();
    c_spinner(rounds);
    calledBack(rounds);
    __asm__ volatile(""); // no tail call
}
