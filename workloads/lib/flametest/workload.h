// What a workload needs: options, gates, timed phases, threads, children and the truth file.
// The library starts no thread of its own and installs no signal handler.
#pragma once

#include <errno.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <sys/types.h>

#ifdef __cplusplus
extern "C" {
#endif

#define FT_NORETURN __attribute__((noreturn))
#define FT_PRINTF __attribute__((format(printf, 1, 2)))

// For each function that an expectation names: it is never inlined, cloned or merged with its twin.
#ifdef __clang__
#define FT_FRAME __attribute__((noinline, used, disable_tail_calls))
#else
#define FT_FRAME __attribute__((noipa, used))
#endif

// Burns about a microsecond a round. It is a macro so that the caller is the leaf, and its counter
// is volatile so that the caller uses its stack: gcc gives no frame to a leaf that does not.
#define FT_SPIN(rounds)                                                                            \
    do {                                                                                           \
        for (volatile uint64_t ft_left = (uint64_t)(rounds)*1000; ft_left; ft_left = ft_left - 1)  \
            continue;                                                                              \
    } while (0)

// Defines `void name(unsigned long rounds)`, a leaf that spins.
#define FT_SPINNER(name)                                                                           \
    static FT_FRAME void name(unsigned long rounds)                                                \
    {                                                                                              \
        FT_SPIN(rounds);                                                                           \
    }

// ---- The course of a case: ft_start, the set-up, ft_gate, the phases, ft_finish.

// The builder defines this as the case's id.
#ifndef FT_CASE
#define FT_CASE "unnamed/case"
#endif

// Reads the options. Call it first in main.
#define ft_start(argc, argv) ft_start_case(FT_CASE, argc, argv)
void ft_start_case(const char *id, int argc, char **argv);

// Waits until the profiler is attached, then warms up. Call it once, before the first phase.
void ft_gate(void);

// Waits for the case's threads and children, as ft_wait does. The main process then writes the
// truth, waits until the profiler has stopped, and exits; a child stays alive until then.
FT_NORETURN void ft_finish(void);

// These end the whole case, from any thread or child, with a reason.
FT_NORETURN void ft_skip(const char *format, ...) FT_PRINTF;   // this machine cannot host it
FT_NORETURN void ft_harmed(const char *format, ...) FT_PRINTF; // the profiler damaged the program
FT_NORETURN void ft_broken(const char *format, ...) FT_PRINTF; // the corner case did not happen

// The proof of a corner case: FT_PROVE(is_zombie(leader), "the leader is still alive").
#define FT_PROVE(condition, ...) ((condition) ? (void)0 : ft_broken(__VA_ARGS__))

// For a set-up call that sets errno: FT_CHECK(pipe(ends) == 0).
#define FT_CHECK(condition)                                                                        \
    FT_PROVE(condition, "%s:%d: %s: %s", __FILE__, __LINE__, #condition, strerror(errno))

// ---- Phases and facts

// Runs the statement after it again and again, with `rounds` sized so that the clock is read only
// tens of milliseconds apart, until this thread has used the CPU time of a phase:
//     FT_PHASE("hashing", rounds)
//         hash(rounds);
// The statement must not leave the loop. Phases of one name add up, across threads and processes.
#define FT_PHASE(name, rounds) FT_PHASE_SHARE (name, 1.0, rounds)

// The same for a share of a phase's time: 0.25 in each of four threads makes one whole phase.
#define FT_PHASE_SHARE(name, share, rounds)                                                        \
    for (FtPace ft_pace = ft_pace_begin(name, share); ft_pace.running; ft_pace_end(&ft_pace))      \
        for (unsigned long rounds; (rounds = ft_pace_next(&ft_pace)) != 0;)

typedef struct {
    const char *phase;
    uint64_t budget_ns, start_ns, last_ns;
    int64_t wall_start_ns;
    unsigned long rounds;
    bool running;
} FtPace;

FtPace ft_pace_begin(const char *phase, double share);
unsigned long ft_pace_next(FtPace *pace);
void ft_pace_end(FtPace *pace);

// For work that FT_PHASE cannot pace: time it with ft_cpu_ns, and call ft_progress as it goes.
uint64_t ft_phase_budget_ns(void); // --cpu-ms
uint64_t ft_cpu_ns(void);          // this thread's CPU clock
void ft_phase_add(const char *phase, uint64_t cpu_ns);

// Tells the harness that the case is not hung. Phases do so by themselves.
void ft_progress(void);

// Adds to a number in the truth. Add 0 to say that nothing was seen.
void ft_fact(const char *name, int64_t amount);

// For a case that harms a profiler only through some unwinders: makes the verdict say which ones
// are loaded, if any. Call it before ft_gate.
void ft_note_unwinder(void);

unsigned ft_hz(void); // the rate at which the profiler was asked to sample

// The next number in [low, high) of a sequence that --seed decides.
double ft_random(double low, double high);

// ---- Warm-up: unjudged work, for agents that take a while to notice new code. The gate and each
// new process do it by themselves.

// Warms a newly loaded library up, before `phase` works in it. `work` should run other code of
// that library than the phase does.
void ft_warm_up(const char *phase, void (*work)(unsigned long rounds));

// For a case about that very delay: there is no warm-up from here on. Before ft_gate, this
// also leaves out the few periods in which the gate measures the time that the profiler takes.
void ft_no_warm_up(void);

// ---- What the profiler costs

// Waits while the harness reads the profiler's CPU time, memory and descriptors. `done` counts what
// the case has done so far. For the main process, between ft_gate and ft_finish.
void ft_checkpoint(int done);

// Reads the clock for this long, and returns the share of that time which was taken from the
// thread.
double ft_gauge(uint64_t window_ns);

// ---- Threads and processes. They stay alive after their work, because some profilers name
// frames only while the sampled thread lives.

// Starts a thread.
void ft_thread(void (*work)(void *argument), void *argument);

// Runs a thread that does not stay alive, and waits for its exit.
void ft_thread_run(void *(*work)(void *argument), void *argument);

// Forks. The child has `role` in the truth, and ends in ft_finish, ft_exec or exit.
pid_t ft_fork(const char *role);
pid_t ft_fork_with(const char *role, pid_t (*like_fork)(void));

// Enters a process in the truth that ft_fork did not make.
void ft_process_add(const char *role, pid_t pid);

// Waits until the threads of ft_thread have returned and the children have called ft_finish.
void ft_wait(void);

// Waits for a child to exit. Unless its status is 0, the case ends as harmed.
void ft_reap(pid_t child);

// Replaces this process with the workload at `path`, which carries on after its ft_start with
// ft_is(step) true. ft_exec_with takes the new environment.
FT_NORETURN void ft_exec(const char *path, const char *step);
FT_NORETURN void ft_exec_with(const char *path, const char *step, char *const environment[]);

// ft_fork and then ft_exec in the child, which warms up only in its new image.
pid_t ft_spawn(const char *role, const char *path, const char *step);

// Whether the last ft_fork or ft_exec on the way here gave this name. At first it is "main".
bool ft_is(const char *role_or_step);

// What /proc says: the threads of this process, and whether its leader has exited.
int ft_thread_count(void);
bool ft_leader_is_zombie(void);

// ---- Files. The paths that these return are never freed.

const char *ft_program(void);          // the workload, as it was first started
const char *ft_part(const char *name); // one of its `part` files

// A path in the case's own folder, which is removed at the end.
const char *ft_scratch(const char *format, ...) FT_PRINTF;

// For a file that must lie elsewhere, such as a perf map. Call it once the file is ours.
void ft_remove_at_end(const char *path);

// Copies a file, executable, and returns `to`.
const char *ft_copy(const char *from, const char *to);

// Whether a line of this process's memory map holds `text`.
bool ft_is_mapped(const char *text);

// dlopen and dlsym, or the case is broken. Not for static programs.
void *ft_dlopen(const char *path);
void *ft_dlsym(void *library, const char *symbol);

#ifdef __cplusplus
}
#endif
