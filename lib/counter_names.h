// Every counter's name and meaning, once, for the BPF program, both commands and their output.
// It includes nothing, so that BPF code can include it.
#pragma once

// How the unwinding of one sample ended: X(identifier, name after "unwind.", plain words).
#define UNWIND_OUTCOMES(X)                                                                         \
    X(COMPLETE, "complete", "the stack is whole")                                                  \
    X(NO_MAPPING, "no_mapping", "an address lies in no executable mapping")                        \
    X(NO_INFO, "no_info", "the code has no unwind tables at all, as with generated code")          \
    X(PC_NOT_COVERED, "pc_not_covered", "the file's unwind tables leave this address out")         \
    X(UNSUPPORTED_RULE, "unsupported_rule", "an unwind rule could not be evaluated")               \
    X(STACK_UNREADABLE, "stack_unreadable", "the stack memory that a rule names was not readable") \
    X(ZERO_REGISTER, "zero_register", "a return address or a stack pointer was zero")              \
    X(TRUNCATED, "truncated", "the stack is deeper or larger than the limit")                      \
    X(INFO_NOT_READY, "info_not_ready", "the process's mappings were not known yet")               \
    X(INTERNAL, "internal", "a fault in the profiler")                                             \
    X(IN_EXEC, "in_exec", "the thread was inside execve, between two programs")                    \
    X(EXITING, "exiting", "the thread was exiting and had no address space left")

// X(identifier, name, plain words).
#define OTHER_COUNTERS(X)                                                                          \
    X(SAMPLES_TAKEN, "samples.taken", "samples in the profile")                                    \
    X(UNWIND_FAILED, "unwind.failed", "the stack stops short, for any reason")                     \
    X(SAMPLES_LOST, "samples.lost", "samples that were taken but never arrived")                   \
    X(SAMPLES_FILTERED, "samples.filtered", "samples left out on purpose")                         \
    X(ELF_CACHE_HIT, "elf_cache.hit", "mapped files that were parsed already")                     \
    X(ELF_CACHE_MISS, "elf_cache.miss", "mapped files that had to be parsed")                      \
    X(PROC_PARSE_ATTEMPTS, "proc.parse_attempts", "reads of a process's mappings from /proc")      \
    X(PROC_PARSE_USEC_TOTAL, "proc.parse_usec_total", "microseconds spent in those reads")         \
    X(PROC_PARSE_USEC_MAX, "proc.parse_usec_max", "microseconds spent in the slowest read")        \
    X(PROC_ERROR_GONE, "proc.error_gone", "reads of /proc for a process that had gone")            \
    X(PROC_ERROR_PERMISSION, "proc.error_permission", "reads of /proc that were refused")          \
    X(PYTHON_COMPLETE, "python.complete", "the Python frames are whole")                           \
    X(PYTHON_NO_FRAMES, "python.no_frames", "the thread was running no Python")                    \
    X(PYTHON_UNKNOWN_VERSION, "python.unknown_version", "this Python's frames cannot be read")     \
    X(PYTHON_NOT_READ, "python.not_read", "Python frames need BPF, and a moment after the start")  \
    X(PYTHON_TORN, "python.torn", "a Python frame was half built, or not found")                   \
    X(PYTHON_TRUNCATED, "python.truncated", "the Python stack is deeper than the limit")

// The unwind outcomes come first: COUNTER_UNWIND_COMPLETE, ..., then COUNTER_SAMPLES_TAKEN, ...
typedef enum {
#define UNWIND_ID(identifier, name, words) COUNTER_UNWIND_##identifier,
#define OTHER_ID(identifier, name, words) COUNTER_##identifier,
    UNWIND_OUTCOMES(UNWIND_ID) OTHER_COUNTERS(OTHER_ID) COUNTER_COUNT
#undef UNWIND_ID
#undef OTHER_ID
} Counter;

enum {
    UNWIND_OUTCOME_COUNT = COUNTER_SAMPLES_TAKEN
};
