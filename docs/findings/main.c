// Each reproducer defines `subject`, which is busy for about a second.
void subject(unsigned long turns);

static void caller(void)
{
    subject(1000000000);
}

int main(void)
{
    caller();
    return 0;
}
