static inline __attribute__((always_inline)) void never_inlined_here(void)
{
    __asm__ volatile(".rept 0x8000\nnop\n.endr");
}

void never_linked(void)
{
    never_inlined_here();
}
