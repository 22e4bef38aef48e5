// The samples of this process, in memory that is there from the start: a handler cannot allocate.
#include "sigprof.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <unistd.h>

enum {
    MAX_SAMPLES = 1 << 17,
    MAX_FRAMES = 1 << 22,
    MAX_DEPTH = 4096
};

static Sample samples[MAX_SAMPLES];
static Frame frames[MAX_FRAMES];
static size_t sample_count, frame_count, lost_count;

// Handlers take turns. Outside a handler a thread takes the lock only during a pause, when its own
// handler does not.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_int pauses;

static void add_sample(unsigned periods)
{
    if (sample_count == MAX_SAMPLES || frame_count + MAX_DEPTH > MAX_FRAMES) {
        lost_count += periods;
        return;
    }
    Sample *sample = &samples[sample_count++];
    *sample = (Sample){.frames = &frames[frame_count], .periods = periods, .tid = gettid()};
    prctl(PR_GET_NAME, sample->thread_name);
    clock_gettime(CLOCK_MONOTONIC, &sample->time);
    sample->depth = unwind_interrupted_stack(sample->frames, MAX_DEPTH);
    frame_count += sample->depth;
}

bool samples_take(unsigned periods)
{
    if (pauses)
        return false;
    pthread_mutex_lock(&lock);
    bool taken = !pauses;
    if (taken)
        add_sample(periods);
    pthread_mutex_unlock(&lock);
    return taken;
}

// It does not keep the lock: a handler that waited for it might have interrupted malloc, which
// both fork and the output need.
void samples_pause(void)
{
    pauses++;
    pthread_mutex_lock(&lock);
    pthread_mutex_unlock(&lock);
}

void samples_resume(void)
{
    pauses--;
}

void samples_flush(void)
{
    if (sample_count)
        output_write(samples, sample_count);
    if (lost_count)
        fprintf(stderr, "sigprof: the buffer was full, and %zu samples were lost\n", lost_count);
    sample_count = frame_count = lost_count = 0;
}

void samples_forget_parent(void)
{
    pthread_mutex_init(&lock, NULL);
    pauses = 1;
    sample_count = frame_count = lost_count = 0;
}
