// A target for the benchmark of flametest-record. Some frames deep, it reads the clock in a loop
// for the given number of seconds, and prints the share of that time which was taken from it. That
// is far steadier than timing a fixed amount of work.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    DEPTH = 32
};

static const double shortest_interruption_s = 0.5e-6;

static double now_s(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double share_lost(double seconds)
{
    double start = now_s(), previous = start, lost = 0;
    while (previous - start < seconds) {
        double now = now_s();
        if (now - previous > shortest_interruption_s)
            lost += now - previous;
        previous = now;
    }
    return lost / (previous - start);
}

__attribute__((noinline)) static double descend(int depth, double seconds)
{
    volatile double frame[16]; // of an ordinary size, and no tail call
    frame[0] = depth > 0 ? descend(depth - 1, seconds) : share_lost(seconds);
    return frame[0];
}

int main(int argc, char **argv)
{
    printf("%f\n", descend(DEPTH, argc > 1 ? strtod(argv[1], NULL) : 1));
    return 0;
}
