// Runs somebody else's program as a filter: once with no environment, and so with no profiler in
// it, and then under the profiler until a phase is full. Each run must give the output of the
// first.
//
// The phase is the child's CPU time from its first read to nearly its last write. That leaves out
// what a profiler in the child spends on starting and on writing its profile, which it cannot
// sample.
#pragma once

#include <flametest/workload.h>

#include <ctype.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    MOST_OUTPUT = 16 << 20
};

typedef struct {
    char *data;
    size_t size;
} Bytes;

typedef struct {
    pid_t pid;
    int input, output; // our ends of its pipes; -1 once closed
    size_t pipe_size;
} Filter;

static inline Bytes map_file(const char *path)
{
    struct stat file;
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    FT_CHECK(fd >= 0 && fstat(fd, &file) == 0);
    Bytes bytes = {mmap(NULL, file.st_size, PROT_READ, MAP_PRIVATE, fd, 0), file.st_size};
    FT_CHECK(bytes.data != MAP_FAILED && close(fd) == 0);
    return bytes;
}

// Its pipes are as small as they can be, so that the child is never far ahead of us.
static inline Filter start_filter(const char *role, char *const command[], char **environment)
{
    int input[2], output[2];
    FT_CHECK(pipe2(input, O_CLOEXEC) == 0 && pipe2(output, O_CLOEXEC) == 0);
    int pipe_size = fcntl(input[1], F_SETPIPE_SZ, 1);
    FT_CHECK(pipe_size > 0 && fcntl(output[1], F_SETPIPE_SZ, 1) == pipe_size);
    FT_CHECK(fcntl(input[1], F_SETFL, O_NONBLOCK) == 0);
    signal(SIGPIPE, SIG_IGN); // a child that dies early must not take us along
    pid_t pid = ft_fork(role);
    if (pid == 0) {
        signal(SIGPIPE, SIG_DFL);
        FT_CHECK(dup2(input[0], STDIN_FILENO) >= 0 && dup2(output[1], STDOUT_FILENO) >= 0);
        execvpe(command[0], command, environment);
        ft_skip("cannot run %s: %s", command[0], strerror(errno));
    }
    close(input[0]);
    close(output[1]);
    return (Filter){pid, input[1], output[0], pipe_size};
}

static inline uint64_t cpu_ns_of(pid_t pid)
{
    clockid_t clock;
    struct timespec used;
    FT_CHECK((errno = clock_getcpuclockid(pid, &clock)) == 0 && clock_gettime(clock, &used) == 0);
    return used.tv_sec * UINT64_C(1000000000) + used.tv_nsec;
}

// Feeds the filter and collects its output, until it has taken or given so much, or has ended.
static inline void pump(Filter *filter, Bytes input, size_t *sent, size_t until_sent, Bytes *output,
                        size_t until_received)
{
    while (filter->output >= 0 && *sent < until_sent && output->size < until_received) {
        struct pollfd ends[] = {{filter->input, POLLOUT, 0}, {filter->output, POLLIN, 0}};
        FT_CHECK(poll(ends, 2, 100) >= 0 || errno == EINTR);
        if (ends[0].revents) {
            ssize_t size = write(filter->input, input.data + *sent, input.size - *sent);
            *sent += size > 0 ? size : 0;
            if (*sent == input.size || (ends[0].revents & POLLERR)) {
                close(filter->input);
                filter->input = -1;
            }
        }
        if (ends[1].revents) {
            ssize_t size =
                read(filter->output, output->data + output->size, until_received - output->size);
            output->size += size > 0 ? size : 0;
            if (size == 0) {
                close(filter->output);
                filter->output = -1;
            }
        }
        if (ends[0].revents || ends[1].revents)
            ft_progress();
    }
}

static inline Bytes make_room_for_output(void)
{
    Bytes output = {malloc(MOST_OUTPUT), 0};
    FT_CHECK(output.data);
    return output;
}

// Call it before the gate.
static inline Bytes filter_unprofiled(char *const command[], Bytes input)
{
    ft_no_warm_up();
    Filter filter = start_filter("unprofiled", command, (char *[]){NULL});
    Bytes output = make_room_for_output();
    pump(&filter, input, &(size_t){0}, SIZE_MAX, &output, MOST_OUTPUT);
    ft_reap(filter.pid);
    if (input.size < 2 * filter.pipe_size || output.size < 2 * filter.pipe_size)
        ft_skip("this machine's pipes are too large to hold %s back", command[0]);
    return output;
}

static inline void expect_output(const char *name, Bytes output, Bytes expected)
{
    size_t same = 0;
    while (same < output.size && same < expected.size && output.data[same] == expected.data[same])
        same++;
    if (same == output.size && same == expected.size)
        return;
    int shown = 0;
    while (shown < 60 && same + shown < output.size && isprint((uint8_t)output.data[same + shown]))
        shown++;
    ft_harmed("%s wrote %zu bytes, and %zu with no profiler; they differ from byte %zu on: '%.*s'",
              name, output.size, expected.size, same, shown, output.data + same);
}

// `name` is that of the phase, and the role of the children.
static inline void filter_for_a_phase(const char *name, char *const command[], Bytes input,
                                      Bytes expected)
{
    Bytes output = make_room_for_output();
    for (uint64_t used_ns = 0; used_ns < ft_phase_budget_ns();) {
        Filter filter = start_filter(name, command, environ);
        size_t sent = output.size = 0;
        pump(&filter, input, &sent, filter.pipe_size + 1, &output, MOST_OUTPUT);
        uint64_t start_ns = cpu_ns_of(filter.pid);
        pump(&filter, input, &sent, SIZE_MAX, &output, expected.size - filter.pipe_size - 1);
        uint64_t run_ns = cpu_ns_of(filter.pid) - start_ns;
        pump(&filter, input, &sent, SIZE_MAX, &output, MOST_OUTPUT);
        ft_reap(filter.pid);
        expect_output(name, output, expected);
        ft_phase_add(name, run_ns);
        used_ns += run_ns;
    }
    free(output.data);
}
