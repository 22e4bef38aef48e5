// Names the frames, and writes the samples as the text of `perf script`: a simple format that has
// room for processes, threads and libraries.
#include "sigprof.h"

#include <elfutils/libdwfl.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    NAME_CACHE_SIZE = 4093
};

static char prefix[PATH_MAX], program[PATH_MAX];
static long sample_period_ns;

// Now, because the program may clear its environment, and /proc/self/exe goes with the main thread.
void output_init(long period_ns)
{
    const char *setting = getenv("SIGPROF_OUTPUT");
    snprintf(prefix, sizeof prefix, "%s", setting ? setting : "sigprof");
    if (readlink("/proc/self/exe", program, sizeof program - 1) < 0)
        perror("sigprof: /proc/self/exe");
    sample_period_ns = period_ns;
}

static const char *path_of(const Library *library)
{
    return *library->path ? library->path : program;
}

// NULL if the file cannot be read. Files stay open, since the process is about to end or exec.
static Dwfl_Module *open_library(const Library *library)
{
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = dwfl_build_id_find_debuginfo};
    static struct Opened {
        const Library *library;
        Dwfl_Module *module;
        struct Opened *next;
    } * all;
    for (const struct Opened *opened = all; opened; opened = opened->next)
        if (opened->library == library)
            return opened->module;

    Dwfl *session = dwfl_begin(&callbacks);
    struct Opened *opened = session ? malloc(sizeof *opened) : NULL;
    if (!opened)
        return NULL;
    Dwfl_Module *module = dwfl_report_elf(session, "", path_of(library), -1, library->bias, true);
    dwfl_report_end(session, NULL, NULL);
    *opened = (struct Opened){library, module, all};
    all = opened;
    return module;
}

static const char *look_up_function(const Frame *frame)
{
    Dwfl_Module *module = open_library(frame->library);
    GElf_Off offset;
    GElf_Sym symbol;
    const char *name =
        dwfl_module_addrinfo(module, frame->address, &offset, &symbol, NULL, NULL, NULL);
    return name && offset < symbol.st_size ? name : "[unknown]";
}

// libdw reads the whole symbol table at each look-up.
static const char *function_of(const Frame *frame)
{
    static struct Named {
        Frame frame;
        const char *function;
    } cache[NAME_CACHE_SIZE];
    struct Named *named = &cache[frame->address % NAME_CACHE_SIZE];
    if (named->frame.address != frame->address || named->frame.library != frame->library)
        *named = (struct Named){*frame, look_up_function(frame)};
    return named->function;
}

static void write_sample(FILE *out, const Sample *sample)
{
    fprintf(out, "%s %d/%d %ld.%06ld: %ld cpu-clock:\n", sample->thread_name, getpid(), sample->tid,
            sample->time.tv_sec, sample->time.tv_nsec / 1000, sample_period_ns);
    for (const Frame *frame = sample->frames; frame < sample->frames + sample->depth; frame++)
        fprintf(out, "\t%16lx %s (%s)\n", frame->address,
                frame->library ? function_of(frame) : "[unknown]",
                frame->library ? path_of(frame->library) : "[unknown]");
    fputc('\n', out);
}

// The file is opened only now, because the program may close descriptors that it does not know.
void output_write(const Sample *samples, size_t count)
{
    char path[PATH_MAX + 16];
    snprintf(path, sizeof path, "%s.%d", prefix, getpid());
    FILE *out = fopen(path, "ae");
    for (size_t i = 0; out && i < count; i++)
        for (unsigned period = 0; period < samples[i].periods; period++)
            write_sample(out, &samples[i]);
    if (!out || fclose(out) != 0)
        fprintf(stderr, "sigprof: cannot write %s: %s\n", path, strerror(errno));
}
