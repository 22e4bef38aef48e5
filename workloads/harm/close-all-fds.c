// The program closes every descriptor above 2, as daemons do, opens a file of its own under those
// numbers, and spins. A profiler in the process that still uses a number that it had reads, writes
// or closes the program's file, and its own output goes missing.
#include <flametest/workload.h>

#include <fcntl.h>
#include <unistd.h>

enum {
    FIRST_FD = 3,
    FEWEST_FILES = 16,
    FD_LIMIT = 4096
};

static const char content[] = "the program's own data";

static bool was_in_use[FD_LIMIT];

FT_SPINNER(spin_after_closing_all)

// Returns the highest number that was in use.
static int close_all(void)
{
    int highest = 0;
    for (int fd = FIRST_FD; fd < FD_LIMIT; fd++) {
        was_in_use[fd] = close(fd) == 0;
        if (was_in_use[fd])
            highest = fd;
    }
    return highest;
}

static bool is_untouched(int fd)
{
    char seen[sizeof content + 1];
    return read(fd, seen, sizeof seen) == sizeof content &&
           memcmp(seen, content, sizeof content) == 0;
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    const char *path = ft_scratch("data");
    int fd = creat(path, 0600);
    FT_CHECK(fd >= 0 && write(fd, content, sizeof content) == sizeof content);
    ft_gate();

    int highest = close_all(), files[FD_LIMIT], count = 0;
    FT_PROVE(highest >= fd, "nothing was closed");
    for (fd = 0; fd < highest || count < FEWEST_FILES; files[count++] = fd)
        FT_CHECK((fd = open(path, O_RDWR)) >= 0);
    FT_PHASE ("ordinary", rounds)
        spin_after_closing_all(rounds);
    for (int i = 0; i < count; i++) {
        ft_fact("descriptors_touched", !is_untouched(files[i]));
        // The old numbers stay taken, or the truth file would get one, and the profiler's writes.
        if (!was_in_use[files[i]])
            close(files[i]);
    }
    ft_finish();
}
