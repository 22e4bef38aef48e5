// Children of the profiled program crash, are told to end, or write to a closed pipe. Each must die
// of that signal, since a parent or a shell acts on it. They inherit what the profiler has done to
// the program: its handlers, and the signals that it or its launcher has blocked or ignored.
#include "statuses.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>

static const struct Death {
    int signal;
    const char *fact;
} deaths[] = {
    {SIGSEGV, "crashes_altered"}, {SIGBUS, "crashes_altered"},       {SIGABRT, "crashes_altered"},
    {SIGILL, "crashes_altered"},  {SIGFPE, "crashes_altered"},       {SIGHUP, "kills_altered"},
    {SIGINT, "kills_altered"},    {SIGQUIT, "kills_altered"},        {SIGTERM, "kills_altered"},
    {SIGTRAP, "traps_altered"},   {SIGPIPE, "broken_pipes_altered"},
};

FT_SPINNER(spin_after_deaths)

static void read_bad_page(int protection)
{
    char *page = mmap(NULL, 1, protection, MAP_SHARED, memfd_create("empty", 0), 0);
    FT_CHECK(page != MAP_FAILED);
    (void)*(volatile char *)page;
}

static void write_to_closed_pipe(void)
{
    int ends[2];
    FT_CHECK(pipe(ends) == 0 && close(ends[0]) == 0);
    FT_CHECK(write(ends[1], "", 1) < 0);
}

static FT_NORETURN void die_of(int number)
{
    FT_CHECK(prctl(PR_SET_DUMPABLE, 0) == 0); // no core file, wherever the machine sends them
    if (number == SIGSEGV || number == SIGBUS)
        read_bad_page(number == SIGSEGV ? PROT_NONE : PROT_READ);
    else if (number == SIGPIPE)
        write_to_closed_pipe();
    else if (number == SIGABRT)
        abort();
    else
        kill(getpid(), number);
    _exit(EXIT_SUCCESS);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    for (const struct Death *death = deaths; death < deaths + sizeof deaths / sizeof *deaths;
         death++) {
        pid_t child = fork_unwatched();
        if (child == 0)
            die_of(death->signal);
        int status = wait_for_status(child);
        ft_fact(death->fact, !WIFSIGNALED(status) || WTERMSIG(status) != death->signal);
    }
    FT_PHASE ("ordinary", rounds)
        spin_after_deaths(rounds);
    ft_finish();
}
