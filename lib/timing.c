#include "lib/timing.h"

void timestamps_add(Timestamps *timestamps, int64_t time_ns)
{
    timestamps_merge(timestamps, &(Timestamps){1, time_ns, time_ns});
}

void timestamps_merge(Timestamps *timestamps, const Timestamps *other)
{
    if (timestamps->count == 0) {
        *timestamps = *other;
    } else if (other->count > 0) {
        timestamps->count += other->count;
        timestamps->first_ns = MIN(timestamps->first_ns, other->first_ns);
        timestamps->last_ns = MAX(timestamps->last_ns, other->last_ns);
    }
}

void timing_merge(Timing *timing, const Timing *other)
{
    timing->column_ns += other->column_ns;
    timing->column_samples += other->column_samples;
    GArray *intervals = timing->intervals;
    unsigned files =
        intervals->len > 0 ? g_array_index(intervals, Interval, intervals->len - 1).file + 1 : 0;
    for (guint i = 0; i < other->intervals->len; i++) {
        Interval interval = g_array_index(other->intervals, Interval, i);
        interval.file += files;
        g_array_append_val(intervals, interval);
    }
}
