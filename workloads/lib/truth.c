// Writing down what the case did: the truth file, and a line for a person.
#include "truth.h"

#include "state.h"

#include <stdio.h>

// The text before the value of an object's member.
#define FIRST(key) "{\"" key "\": "
#define NEXT(key) ", \"" key "\": "
#define NEXT_LINE(key) ",\n \"" key "\": "

#define STATUS_NAME(identifier, name, exit_code) [exit_code] = (name),
static const char *const status_names[] = {FT_STATUSES(STATUS_NAME)};

// Bytes past ASCII are escaped too: a reason can quote a path that is not UTF-8.
static void write_string(FILE *out, const char *before, const char *text)
{
    fprintf(out, "%s\"", before);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        fprintf(out, *c < ' ' || *c > '~' || *c == '"' || *c == '\\' ? "\\u%04x" : "%c", *c);
    fputc('"', out);
}

static void write_processes(FILE *out)
{
    fputs(NEXT_LINE(FT_KEY_PROCESSES) "[", out);
    for (int i = 0; i < ft_shared->process_count; i++) {
        write_string(out, i ? ", " FIRST(FT_KEY_ROLE) : FIRST(FT_KEY_ROLE),
                     ft_shared->processes[i].role);
        fprintf(out, NEXT(FT_KEY_PID) "%d}", ft_shared->processes[i].pid);
    }
    fputs("]" NEXT_LINE(FT_KEY_TIDS) "[", out);
    for (int i = 0; i < ft_shared->tid_count; i++)
        fprintf(out, "%s%d", i ? ", " : "", ft_shared->tids[i]);
    fputc(']', out);
}

// A list that left threads out would be taken for all of them.
static void write_threads(FILE *out)
{
    if (ft_shared->thread_count > FT_MAX_THREADS)
        return;
    fputs(NEXT_LINE(FT_KEY_THREADS) "[", out);
    for (int i = 0; i < ft_shared->thread_count; i++) {
        const FtThread *thread = &ft_shared->threads[i];
        fprintf(out, "%s" FIRST(FT_KEY_PID) "%d" NEXT(FT_KEY_TID) "%d" NEXT(FT_KEY_CPU_NS) "%lld}",
                i ? ", " : "", thread->pid, thread->tid, (long long)thread->cpu_ns);
    }
    fputc(']', out);
}

static void write_moment(FILE *out, const char *before, FtMoment moment)
{
    fprintf(out, "%s" FIRST(FT_KEY_REAL_NS) "%lld" NEXT(FT_KEY_MONOTONIC_NS) "%lld}", before,
            (long long)moment.real_ns, (long long)moment.monotonic_ns);
}

static void write_times(FILE *out)
{
    fprintf(out, NEXT_LINE(FT_KEY_PROGRAM_MTIME_NS) "%lld", (long long)ft_shared->program_mtime_ns);
    if (ft_shared->work_began.real_ns == 0 || ft_shared->finished.real_ns == 0)
        return;
    write_moment(out, NEXT_LINE(FT_KEY_TIMES) FIRST(FT_KEY_ATTACHED), ft_shared->attached);
    write_moment(out, NEXT_LINE(FT_KEY_WORK_BEGAN), ft_shared->work_began);
    write_moment(out, NEXT_LINE(FT_KEY_WORK_ENDED), ft_shared->work_ended);
    write_moment(out, NEXT_LINE(FT_KEY_FINISHED), ft_shared->finished);
    fputc('}', out);
    // A time namespace can set the clock back.
    int64_t wall_ns = ft_shared->finished.monotonic_ns - ft_shared->started.monotonic_ns;
    if (wall_ns > 0)
        fprintf(out,
                NEXT_LINE(FT_KEY_LIFETIME) FIRST(FT_KEY_CPU_NS) "%lld" NEXT(FT_KEY_WALL_NS) "%lld}",
                (long long)ft_shared->lifetime_cpu_ns, (long long)wall_ns);
}

static void write_measurements(FILE *out)
{
    fprintf(out,
            NEXT_LINE(FT_KEY_WARMUP_NS) "%lld" NEXT(FT_KEY_WARMUP_TID) "%d" NEXT_LINE(
                FT_KEY_PHASES) "[",
            (long long)ft_shared->warmup_ns, ft_shared->warmup_tid);
    for (int i = 0; i < ft_shared->phases.count; i++) {
        const FtEntry *phase = &ft_shared->phases.entries[i];
        write_string(out, i ? ",\n  " FIRST(FT_KEY_NAME) : "\n  " FIRST(FT_KEY_NAME), phase->name);
        fprintf(out, NEXT(FT_KEY_CPU_NS) "%lld", (long long)phase->value);
        if (!phase->lacks_wall && phase->wall_ns > 0)
            fprintf(out, NEXT(FT_KEY_WALL_NS) "%lld", (long long)phase->wall_ns);
        if (phase->warmup_ns)
            fprintf(out, NEXT(FT_KEY_WARMUP_NS) "%lld", (long long)phase->warmup_ns);
        fputc('}', out);
    }
    fputs("]" NEXT_LINE(FT_KEY_FACTS) "{", out);
    for (int i = 0; i < ft_shared->facts.count; i++) {
        write_string(out, i ? ", " : "", ft_shared->facts.entries[i].name);
        fprintf(out, ": %lld", (long long)ft_shared->facts.entries[i].value);
    }
    fputc('}', out);
}

bool ft_truth_write(void)
{
    const FtOptions *options = &ft_shared->options;
    if (!*options->truth)
        return true;
    FILE *out = fopen(options->truth, "we");
    if (out) {
        fprintf(out, FIRST(FT_KEY_VERSION) "%d", FT_TRUTH_VERSION);
        write_string(out, NEXT(FT_KEY_CASE), ft_shared->id);
        fprintf(out, NEXT(FT_KEY_SEED) "%llu", (unsigned long long)options->seed);
        write_string(out, NEXT_LINE(FT_KEY_STATUS), status_names[ft_shared->status]);
        write_string(out, NEXT(FT_KEY_REASON), ft_shared->reason);
        write_processes(out);
        write_threads(out);
        write_times(out);
        write_measurements(out);
        fputs("}\n", out);
        bool failed = ferror(out);
        if (fclose(out) == 0 && !failed)
            return true;
    }
    fprintf(stderr, "%s: cannot write %s: %s\n", ft_shared->id, options->truth, strerror(errno));
    return false;
}

void ft_truth_summarise(void)
{
    fprintf(stderr, "%s: %s", ft_shared->id, status_names[ft_shared->status]);
    if (*ft_shared->reason)
        fprintf(stderr, ": %s", ft_shared->reason);
    for (int i = 0; i < ft_shared->phases.count; i++)
        fprintf(stderr, "%s %s %lld ms", i ? "," : "; CPU time:", ft_shared->phases.entries[i].name,
                (long long)ft_shared->phases.entries[i].value / 1000000);
    fputc('\n', stderr);
}
