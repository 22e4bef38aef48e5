// What the harness and a workload agree on. docs/architecture.md says how it is used.
// It includes nothing, so that both sides can include it.
#pragma once

// ---- A workload's options

#define FT_OPTION_CPU_MS "--cpu-ms"
#define FT_OPTION_WARMUP_MS "--warmup-ms"
#define FT_OPTION_EARLY_WARMUP_MS "--early-warmup-ms"
#define FT_OPTION_HZ "--hz"
#define FT_OPTION_SEED "--seed"
#define FT_OPTION_TRUTH "--truth"
#define FT_OPTION_SCRATCH "--scratch"
#define FT_OPTION_WAIT "--wait"
#define FT_OPTION_GATE_OUT "--gate-out"
#define FT_OPTION_GATE_IN "--gate-in"
#define FT_OPTION_PROGRESS "--progress"

// ---- While it runs

// At a gate it writes "WORD PID\n" in one piece, and then waits for a byte.
#define FT_GATE_ATTACH "attach"
#define FT_GATE_END "end"

// Between the gates it may do the same with "checkpoint N\n", where N is how much it has done.
#define FT_GATE_CHECKPOINT "checkpoint"

// The start of the progress file, which it counts up as it works.
typedef unsigned FtProgress;

// In the scratch folder, a link of this name and a number stands for a file elsewhere.
#define FT_LEFTOVER_PREFIX "leftover-"

// A stack with a function whose name starts like this, after any package or class, is warm-up.
#define FT_WARM_UP_PREFIX "ft_warm_up"

// The function at the root of each thread that the truth lists.
#define FT_THREAD_ROOT "ft_thread_main"

// Under a function whose name starts like this, a thread may have been given its leader's id.
#define FT_EXEC_PREFIX "ft_exec"

// ---- How it ends: X(identifier, status in the truth, exit code)

#define FT_STATUSES(X)                                                                             \
    X(OK, "ok", 0)                                                                                 \
    X(SKIP, "skip", 77)                                                                            \
    X(HARMED, "harmed", 1)                                                                         \
    X(BROKEN, "broken", 99)

// ---- The truth

enum {
    FT_TRUTH_VERSION = 1,
    FT_MAX_TIDS = 64, // a full list may have left threads out
};

// Facts that give the share of a thread's time that was taken from it. The library measures the
// first, and a case that measures more closely gives the second.
#define FT_FACT_TAKEN_AT_GATE "ft-taken-at-gate-ppm"
#define FT_FACT_TAKEN "ft-taken-ppm"
#define FT_PARTS_OF_A_SHARE 1e6

#define FT_KEY_VERSION "version"
#define FT_KEY_CASE "case"
#define FT_KEY_RUNTIME_VERSION "runtime_version"
#define FT_KEY_SEED "seed"
#define FT_KEY_STATUS "status"
#define FT_KEY_REASON "reason"
#define FT_KEY_PROCESSES "processes"
#define FT_KEY_ROLE "role"
#define FT_KEY_PID "pid"
#define FT_KEY_TIDS "tids"
#define FT_KEY_WARMUP_NS "warmup_ns"
#define FT_KEY_WARMUP_TID "warmup_tid"
#define FT_KEY_PHASES "phases"
#define FT_KEY_NAME "name"
#define FT_KEY_CPU_NS "cpu_ns"
#define FT_KEY_WALL_NS "wall_ns"
#define FT_KEY_LIFETIME "lifetime"
#define FT_KEY_FACTS "facts"
#define FT_KEY_THREADS "threads"
#define FT_KEY_TID "tid"
#define FT_KEY_PROGRAM_MTIME_NS "program_mtime_ns"
#define FT_KEY_TIMES "times"
#define FT_KEY_ATTACHED "attached"
#define FT_KEY_WORK_BEGAN "work_began"
#define FT_KEY_WORK_ENDED "work_ended"
#define FT_KEY_FINISHED "finished"
#define FT_KEY_REAL_NS "real_ns"
#define FT_KEY_MONOTONIC_NS "monotonic_ns"
