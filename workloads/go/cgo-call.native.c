static __attribute__((noinline)) void c_leaf(unsigned long rounds)
{
    for (volatile unsigned long left = rounds * 1000; left; left = left - 1)
        continue;
}

void c_entry(unsigned long rounds)
{
    c_leaf(rounds);
}
