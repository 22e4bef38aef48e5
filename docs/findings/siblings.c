// Half of the time is spent in each of two inlined functions.
static inline __attribute__((always_inline)) void first_half(volatile unsigned long turns)
{
    while (turns)
        turns--;
}

static inline __attribute__((always_inline)) void second_half(volatile unsigned long turns)
{
    while (turns)
        turns--;
}

void subject(unsigned long turns)
{
    first_half(turns / 4);
    second_half(turns / 4);
}
