// How a case starts and ends.
#include "gates.h"
#include "gauge.h"
#include "ledger.h"
#include "phases.h"
#include "processes.h"
#include "scratch.h"
#include "state.h"
#include "truth.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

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
    ft_shared->started = ft_now();
    ft_shared->options = *options;
    ft_shared->random_state = options->seed;
    snprintf(ft_shared->id, sizeof ft_shared->id, "%s", id);
    // Now, because /proc/self/exe is gone once the main thread is.
    FT_CHECK(readlink("/proc/self/exe", ft_shared->program, PATH_MAX - 1) > 0);
    struct stat program;
    FT_CHECK(stat("/proc/self/exe", &program) == 0);
    ft_shared->program_mtime_ns =
        program.st_mtim.tv_sec * INT64_C(1000000000) + program.st_mtim.tv_nsec;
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
    // A profiler that is a library starts afresh in the new image.
    if (ft_shared->gate_passed && ft_in_main_process())
        ft_shared->attached = ft_now();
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
    ft_shared->warmup_tid = (pid_t)syscall(SYS_gettid);
    // The profiler is then running already, and notices this process while it waits.
    bool warms_up_early = ft_shared->options.early_warmup_ms > 0;
    ft_shared->attached = ft_now();
    ft_warm_up_early();
    ft_pass_gate(FT_GATE_ATTACH);
    ft_shared->gate_passed = true;
    if (!warms_up_early) {
        ft_shared->attached = ft_now();
        ft_warm_up_process();
    }
    ft_warm_up_gauge();
}

void ft_finish(void)
{
    ft_wait();
    if (!ft_in_main_process()) {
        ft_child_linger();
        exit(FT_OK);
    }
    FT_PROVE(ft_shared->gate_passed, "the case never called ft_gate");
    ft_note_finish();
    bool written = ft_truth_write();
    ft_pass_gate(FT_GATE_END);
    ft_children_release();
    ft_scratch_remove();
    ft_truth_summarise();
    // Not _exit: a profiler that is a library writes its profile in an exit handler.
    exit(written ? FT_OK : FT_BROKEN);
}
