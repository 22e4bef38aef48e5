// A small profiler that runs inside its target: LD_PRELOAD loads it, and SIGPROF drives it.
// It is built three times, once with each remedy-*.c. See docs/connecting.md.
#pragma once

#include <limits.h>
#include <link.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>
#include <time.h>

// For the functions of libc that the library wraps. All else is hidden.
#define WRAPPER __attribute__((visibility("default")))

// The default model may call malloc at a thread's first access, which a signal handler must not.
#define THREAD_LOCAL _Thread_local __attribute__((tls_model("initial-exec")))

typedef struct {
    uintptr_t bias;      // what the loader added to the file's addresses
    char path[PATH_MAX]; // empty for the program itself
} Library;

typedef struct {
    uintptr_t address;      // of the interrupted instruction, or inside the call
    const Library *library; // NULL if none holds the address
} Frame;

typedef struct {
    Frame *frames; // the leaf first
    unsigned depth;
    unsigned periods; // how many sampling periods it stands for
    pid_t tid;
    char thread_name[16];
    struct timespec time;
} Sample;

// remedy-*.c: whether the handler may unwind this thread, which it interrupted at `pc`.
bool remedy_allows_sample(uintptr_t pc);

// unwind.c: writes the interrupted stack, and returns its depth. One thread at a time may call it.
// It is the only part of the handler that is not async-signal-safe.
unsigned unwind_interrupted_stack(Frame *frames, unsigned capacity);
bool library_holds(const struct dl_phdr_info *library, uintptr_t address);

// samples.c: the samples of this process. Pauses nest; the last two need one.
bool samples_take(unsigned periods); // false during a pause
void samples_pause(void);
void samples_resume(void);
void samples_flush(void);
void samples_forget_parent(void);

// output.c: appends to the file "$SIGPROF_OUTPUT.PID".
void output_init(long period_ns);
void output_write(const Sample *samples, size_t count);
