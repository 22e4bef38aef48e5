// Measures how much of a thread's time is taken from it, as the gaps between readings of the
// processor's clock. No CPU clock can show that, since interrupts and signal handlers are charged
// to the thread. The harness includes this too, to see what the machine takes with no profiler.
#pragma once

#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

// All of it is inlined, so that the caller is the leaf of its samples.
#define GAUGE_INLINE static inline __attribute__((always_inline))

enum {
    GAUGE_SHORTEST_GAP_NS = 500,
    GAUGE_CALIBRATION_READINGS = 1000,
};

GAUGE_INLINE int64_t gauge_now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

// Not through the vDSO, in which many profilers lose the caller.
GAUGE_INLINE int64_t gauge_ticks(void)
{
#if defined(__x86_64__) || defined(__i386__)
    return (int64_t)__builtin_ia32_rdtsc();
#elif defined(__aarch64__)
    int64_t ticks;
    __asm__ volatile("mrs %0, cntvct_el0" : "=r"(ticks));
    return ticks;
#else
    return gauge_now_ns();
#endif
}

typedef struct {
    int64_t ticks, ns;
} GaugeMoment;

// The closest of three tries, since one may be interrupted between the two clocks.
GAUGE_INLINE GaugeMoment gauge_moment(void)
{
    GaugeMoment best = {0, 0};
    int64_t narrowest = INT64_MAX;
    for (int i = 0; i < 3; i++) {
        int64_t before = gauge_ticks(), ns = gauge_now_ns(), width = gauge_ticks() - before;
        if (width < narrowest) {
            narrowest = width;
            best = (GaugeMoment){before, ns};
        }
    }
    return best;
}

GAUGE_INLINE double gauge_ticks_a_ns(void)
{
    GaugeMoment first = gauge_moment(), last;
    do {
        for (int i = 0; i < GAUGE_CALIBRATION_READINGS; i++)
            gauge_ticks();
        last = gauge_moment();
    } while (last.ticks <= first.ticks || last.ns <= first.ns);
    return (double)(last.ticks - first.ticks) / (double)(last.ns - first.ns);
}

// The time that this thread has waited for a processor.
GAUGE_INLINE int64_t gauge_queued_ns(void)
{
    char text[64] = "";
    int fd = open("/proc/thread-self/schedstat", O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return 0;
    const char *second = read(fd, text, sizeof text - 1) > 0 ? strchr(text, ' ') : NULL;
    close(fd);
    return second ? strtoll(second, NULL, 10) : 0;
}

typedef struct {
    struct rusage usage;
    int64_t queued_ns;
} GaugeSwitches;

// A gap in which the thread was preempted belongs to the machine's load. One in which it was put
// to sleep, as by a tracer, counts until it could have run again.
GAUGE_INLINE double gauge_taken_ns(double gap_ns, GaugeSwitches *seen)
{
    GaugeSwitches before = *seen;
    getrusage(RUSAGE_THREAD, &seen->usage);
    int preempted = seen->usage.ru_nivcsw != before.usage.ru_nivcsw;
    if (!preempted && seen->usage.ru_nvcsw == before.usage.ru_nvcsw)
        return gap_ns;
    seen->queued_ns = gauge_queued_ns();
    double held_ns = gap_ns - (double)(seen->queued_ns - before.queued_ns);
    return preempted || held_ns < 0 ? 0 : held_ns;
}

typedef struct {
    double share;  // of the time, that was taken
    double gap_ns; // the length of the gap in which a taken moment lay, on average
} GaugeReading;

// No gap counts for more than `longest_gap_ns`, because a long one is likely the host's doing.
GAUGE_INLINE GaugeReading gauge_watch(double window_ns, double longest_gap_ns)
{
    double rate = gauge_ticks_a_ns(), taken_ns = 0, squares = 0;
    int64_t shortest_gap = (int64_t)(GAUGE_SHORTEST_GAP_NS * rate) + 1;
    int64_t left = (int64_t)(window_ns * rate), kept = 0;
    GaugeSwitches seen = {.queued_ns = gauge_queued_ns()};
    getrusage(RUSAGE_THREAD, &seen.usage);
    for (int64_t previous = gauge_ticks(); kept < left;) {
        int64_t now = gauge_ticks(), step = now - previous;
        previous = now;
        if (step >= 0 && step <= shortest_gap) {
            kept += step;
            continue;
        }
        double gap_ns = gauge_taken_ns(step > 0 ? (double)step / rate : 0, &seen);
        gap_ns = gap_ns < longest_gap_ns ? gap_ns : longest_gap_ns;
        taken_ns += gap_ns;
        squares += gap_ns * gap_ns;
        left -= (int64_t)(gap_ns * rate);
        previous = gauge_ticks();
    }
    return (GaugeReading){taken_ns / (taken_ns + (double)kept / rate),
                          taken_ns > 0 ? squares / taken_ns : 0};
}

GAUGE_INLINE double gauge_median(double a, double b, double c)
{
    double low = a < b ? a : b, high = a < b ? b : a;
    return c < low ? low : c > high ? high : c;
}

// The median of three windows, which leaves out one that a stall or a stray interrupt has hit.
GAUGE_INLINE GaugeReading gauge_typical(double window_ns, double longest_gap_ns)
{
    GaugeReading seen[3];
    for (int i = 0; i < 3; i++)
        seen[i] = gauge_watch(window_ns, longest_gap_ns);
    return (GaugeReading){gauge_median(seen[0].share, seen[1].share, seen[2].share),
                          gauge_median(seen[0].gap_ns, seen[1].gap_ns, seen[2].gap_ns)};
}
