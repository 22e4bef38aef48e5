// Waiting for the harness, or for a person. The FIFOs are open only during a gate, so that a case
// sees no descriptor of ours and may close them all.
#include "gates.h"

#include "state.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

// Without O_NONBLOCK the open would wait for ever if the harness had died.
static int open_fifo(const char *path, int access)
{
    int fd = open(path, access | O_NONBLOCK | O_CLOEXEC);
    FT_PROVE(fd >= 0 && fcntl(fd, F_SETFL, 0) == 0, "cannot open %s: %s", path, strerror(errno));
    return fd;
}

// The next byte, or EOF. A profiler's signal may interrupt the read.
static int read_byte(int fd)
{
    unsigned char byte;
    ssize_t size;
    while ((size = read(fd, &byte, 1)) < 0 && errno == EINTR)
        continue;
    return size == 1 ? byte : EOF;
}

static void wait_for_person(const char *name)
{
    if (strcmp(name, FT_GATE_ATTACH) == 0) {
        dprintf(STDOUT_FILENO, "%d\n", ft_shared->processes[0].pid);
        dprintf(STDERR_FILENO, "Attach the profiler to that pid, then press Enter.\n");
    } else {
        dprintf(STDERR_FILENO, "The work is done. Stop the profiler, then press Enter.\n");
    }
    for (int byte = 0; byte != '\n' && byte != EOF;)
        byte = read_byte(STDIN_FILENO);
}

static void wait_for_harness(const char *name, int number)
{
    const FtOptions *options = &ft_shared->options;
    if (*options->gate_out) {
        int fd = open_fifo(options->gate_out, O_WRONLY);
        FT_CHECK(dprintf(fd, "%s %d\n", name, number) > 0);
        close(fd);
    }
    if (*options->gate_in) {
        int fd = open_fifo(options->gate_in, O_RDONLY);
        FT_PROVE(read_byte(fd) != EOF, "nobody is left to open the gate '%s'", name);
        close(fd);
    }
}

void ft_pass_gate(const char *name)
{
    wait_for_harness(name, ft_shared->processes[0].pid);
    if (ft_shared->options.wait)
        wait_for_person(name);
    ft_progress();
}

void ft_checkpoint(int done)
{
    FT_PROVE(ft_shared->gate_passed, "ft_checkpoint was called before ft_gate");
    wait_for_harness(FT_GATE_CHECKPOINT, done);
    ft_progress();
}
