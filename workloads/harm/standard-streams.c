// A child is a filter: it copies its input to its output, leaves that in stdio's buffer, and exits
// with a status of its own. The profiler may write to standard error, but the rest is the
// program's. Another child starts with its input and output closed, so that the first descriptors
// which the profiler opens get their numbers.
#include "afresh.h"
#include "statuses.h"

#include <fcntl.h>
#include <sys/mman.h>

enum {
    OWN_STATUS = 42,
    FD_LIMIT = 1024
};

static const char text[] = "the program's own data\n";
static int inheritable_at_first;

FT_SPINNER(spin_in_filter)
FT_SPINNER(spin_after_filters)

static int count_inheritable_descriptors(void)
{
    int count = 0;
    for (int fd = 0; fd < FD_LIMIT; fd++)
        count += fcntl(fd, F_GETFD) == 0;
    return count;
}

static void before_profiler_starts(const char *step)
{
    (void)step;
    inheritable_at_first = count_inheritable_descriptors();
}

static FT_NORETURN void act_as_filter(void)
{
    FT_PHASE_SHARE ("filter", 0.05, rounds)
        spin_in_filter(rounds);
    ft_fact("descriptors_left_to_children", count_inheritable_descriptors() > inheritable_at_first);
    for (int byte; (byte = getchar()) != EOF;)
        putchar(byte);
    exit(OWN_STATUS);
}

// Its output is a file, which no amount of text can block.
static void run_filter(void)
{
    int input[2], output = memfd_create("output", MFD_CLOEXEC);
    FT_CHECK(output >= 0 && pipe2(input, O_CLOEXEC) == 0);
    FT_CHECK(write(input[1], text, sizeof text) == sizeof text && close(input[1]) == 0);
    pid_t child = fork_unwatched();
    if (child == 0) {
        FT_CHECK(dup2(input[0], STDIN_FILENO) >= 0 && dup2(output, STDOUT_FILENO) >= 0);
        exec_afresh("filter");
    }
    int status = wait_for_status(child);
    ft_fact("status_altered", !WIFEXITED(status) || WEXITSTATUS(status) != OWN_STATUS);
    char seen[sizeof text + 1];
    ft_fact("output_altered", pread(output, seen, sizeof seen, 0) != sizeof text ||
                                  memcmp(seen, text, sizeof text) != 0);
}

static void run_without_streams(void)
{
    pid_t child = ft_fork("child");
    if (child == 0) {
        close(STDIN_FILENO);
        close(STDOUT_FILENO);
        exec_afresh("without-streams");
    }
    ft_reap(child);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    if (ft_is("filter"))
        act_as_filter();
    if (ft_is("without-streams")) {
        ft_fact("streams_taken", fcntl(STDIN_FILENO, F_GETFD) >= 0);
        ft_fact("streams_taken", fcntl(STDOUT_FILENO, F_GETFD) >= 0);
        exit(EXIT_SUCCESS);
    }
    ft_gate();
    ft_no_warm_up();
    ft_fact("descriptors_left_to_children", 0);
    run_filter();
    run_without_streams();
    FT_PHASE ("ordinary", rounds)
        spin_after_filters(rounds);
    ft_finish();
}
