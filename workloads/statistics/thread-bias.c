// Four threads start spinning at once, and each must get the samples that its CPU time is worth.
// One timer for the whole process sends its signal to the thread that the kernel prefers, which is
// the main one, or the one on the first processor to tick.
#include "shares.h"

#include <pthread.h>

FT_SPINNER(spin_in_rival_a)
FT_SPINNER(spin_in_rival_b)
FT_SPINNER(spin_in_rival_c)
FT_SPINNER(spin_in_rival_d)

static struct Rival {
    const char *phase;
    void (*spin)(unsigned long rounds);
    double share;
} rivals[] = {{"a", spin_in_rival_a, 0},
              {"b", spin_in_rival_b, 0},
              {"c", spin_in_rival_c, 0},
              {"d", spin_in_rival_d, 0}};

enum {
    RIVALS = sizeof rivals / sizeof *rivals
};

static pthread_barrier_t start_line;

static void compete(void *argument)
{
    const struct Rival *rival = argument;
    pthread_barrier_wait(&start_line);
    FT_PHASE_SHARE (rival->phase, rival->share, rounds)
        rival->spin(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    for (int i = 0; i < RIVALS; i++)
        rivals[i].share = draw_share();
    pthread_barrier_init(&start_line, NULL, RIVALS);
    ft_gate();
    for (int i = 1; i < RIVALS; i++)
        ft_thread(compete, &rivals[i]);
    compete(&rivals[0]);
    ft_finish();
}
