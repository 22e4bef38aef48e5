// What a profile says about time.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

// The timestamps of some samples.
typedef struct {
    uint64_t count;
    int64_t first_ns, last_ns;
} Timestamps;

// A stretch of recording that a profile reports on. An agent sends one after another.
typedef struct {
    unsigned file;       // those of one file are in the order in which they were written
    int32_t pid;         // 0 if it is not about one process
    int64_t start_ns;    // since 1970; 0 if it is not stated
    int64_t duration_ns; // 0 if it is not stated
    Timestamps timestamps;
} Interval;

typedef struct {
    // As with ProfileCarries, these follow from the format and its columns.
    bool carries_period, carries_times;
    bool timestamps_are_dates; // since 1970; else only their differences mean anything

    bool period_is_inferred; // the profile has CPU times, but states no period
    bool is_weighed_by_time; // its samples are unevenly spaced, and do not each count once
    bool is_of_wall_clock;   // it says that its times include waiting
    // A column of CPU time beside that of the counts: its sum, and the samples that it is for.
    double column_ns, column_samples;
    GArray *intervals; // of Interval
} Timing;

void timestamps_add(Timestamps *timestamps, int64_t time_ns);
void timestamps_merge(Timestamps *timestamps, const Timestamps *other);

// Adds the column and the intervals of another file.
void timing_merge(Timing *timing, const Timing *other);
