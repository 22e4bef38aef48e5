// Nearly all time is spent in the kernel: first reading /dev/zero, then in getrandom. Each system
// call's frames belong on top of the user stack that made it. A profiler that joins the two halves
// wrongly shows no kernel frames, no user frames, or one call under the other's caller.
#include "shares.h"

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

static char buffer[4 << 20];
static int zero_fd;

static FT_FRAME void read_zeros(unsigned long rounds)
{
    while (rounds--)
        FT_CHECK(read(zero_fd, buffer, sizeof buffer) > 0 || errno == EINTR);
}

// Not libc's getrandom, which can do without the kernel.
static FT_FRAME void read_random(unsigned long rounds)
{
    while (rounds--)
        FT_CHECK(syscall(SYS_getrandom, buffer, sizeof buffer / 32, 0) > 0 || errno == EINTR);
}

// A walk by frame pointers skips the direct caller of libc, and finds these two.
static FT_FRAME void zeros_phase(void)
{
    FT_PHASE_SHARE ("zeros", draw_share(), rounds)
        read_zeros(rounds);
}

static FT_FRAME void random_phase(void)
{
    FT_PHASE_SHARE ("random", draw_share(), rounds)
        read_random(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    FT_CHECK((zero_fd = open("/dev/zero", O_RDONLY)) >= 0);
    ft_gate();
    zeros_phase();
    random_phase();
    ft_finish();
}
