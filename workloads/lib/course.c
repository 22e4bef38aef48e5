// How a case starts and ends.
#include "state.h"

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

FtShared *ft_shared;
FtLocal ft_local = {.shared_fd = -1, .parent_link = -1, .step = "main"};

// Not a mutex: a child of fork, and a new image, must be able to take it too.
void ft_lock(void)
{
    while (atomic_flag_test_and_set(&ft_shared->lock))
        sched_yield();
}

void ft_unlock(void)
{
    atomic_flag_clear(&ft_shared->lock);
}

bool ft_in_main_process(void)
{
    return ft_local.parent_link < 0 && getpid() == ft_local.pid;
}

static void map_shared(void)
{
    void *memory =
        mmap(NULL, sizeof *ft_shared, PROT_READ | PROT_WRITE, MAP_SHARED, ft_local.shared_fd, 0);
    FT_CHECK(memory != MAP_FAILED);
    ft_shared = memory;
}

static void start_first_image(const char *id, const FtOptions *options)
{
    ft_local.shared_fd = *options->progress
                             ? open(options->progress, O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0600)
                             : memfd_create("flametest-state", MFD_CLOEXEC);
    FT_CHECK(ft_local.shared_fd >= 0 && ftruncate(ft_local.shared_fd, sizeof *ft_shared) == 0);
    map_shared();
    ft_shared->options = *options;
    ft_shared->random_state = options->seed;
    snprintf(ft_shared->id, sizeof ft_shared->id, "%s", id);
    // Now, because /proc/self/exe is gone once the main thread is.
    FT_CHECK(readlink("/proc/self/exe", ft_shared->program, PATH_MAX - 1) > 0);
    ft_process_add("main", getpid());
}

// `state` is what ft_exec_with wrote: "SHARED_FD PARENT_LINK STEP".
static void resume_after_exec(const char *state)
{
    char *next;
    ft_local.shared_fd = (int)strtol(state, &next, 10);
    ft_local.parent_link = (int)strtol(next, &next, 10);
    snprintf(ft_local.step, sizeof ft_local.step, "%.*s", FT_NAME_SIZE - 1, next + (*next == ' '));
    map_shared();
    if (ft_shared->gate_passed)
        ft_warm_up_process();
}

void ft_start_case(const char *id, int argc, char **argv)
{
    static FtOptions options;
    ft_options_parse(&options, id, argc, argv);
    ft_local.pid = getpid();
    if (*options.resume)
        resume_after_exec(options.resume);
    else
        start_first_image(id, &options);
    ft_progress();
}

void ft_gate(void)
{
    FT_PROVE(!ft_shared->gate_passed, "ft_gate was called twice");
    ft_pass_gate("attach");
    ft_shared->gate_passed = true;
    ft_warm_up_process();
}

void ft_finish(void)
{
    ft_wait();
    if (!ft_in_main_process()) {
        ft_child_linger();
        exit(FT_OK);
    }
    FT_PROVE(ft_shared->gate_passed, "the case never called ft_gate");
    bool written = ft_truth_write();
    ft_pass_gate("end");
    ft_children_release();
    ft_scratch_remove();
    ft_truth_summarise();
    // Not _exit: a profiler that is a library writes its profile in an exit handler.
    exit(written ? FT_OK : FT_BROKEN);
}

void ft_end_if_over(void)
{
    static atomic_flag ending = ATOMIC_FLAG_INIT;
    if (ft_shared->status == FT_OK)
        return;
    if (ft_in_main_process()) {
        while (atomic_flag_test_and_set(&ending))
            poll(NULL, 0, -1); // another thread is writing the truth, and will end us all
        ft_truth_write();
        ft_scratch_remove();
        ft_truth_summarise();
    }
    // Not exit: after harm, an exit handler may wait for a lock that nobody will release.
    _exit(ft_shared->status);
}

static _Noreturn void end_case(FtStatus status, const char *format, va_list arguments)
{
    if (!ft_shared) {
        vfprintf(stderr, format, arguments);
        fputc('\n', stderr);
        _exit(status);
    }
    char reason[sizeof ft_shared->reason];
    vsnprintf(reason, sizeof reason, format, arguments);
    ft_lock();
    if (ft_shared->status == FT_OK) {
        memcpy(ft_shared->reason, reason, sizeof reason);
        ft_shared->status = status;
    }
    ft_unlock();
    ft_end_if_over();
    abort();
}

#define DEFINE_ENDING(function, status)                                                            \
    void function(const char *format, ...)                                                         \
    {                                                                                              \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        end_case(status, format, arguments);                                                       \
    }

DEFINE_ENDING(ft_skip, FT_SKIPPED)
DEFINE_ENDING(ft_harmed, FT_HARMED)
DEFINE_ENDING(ft_broken, FT_BROKEN)
