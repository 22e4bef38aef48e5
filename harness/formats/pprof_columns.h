// Which of the values of a pprof sample say how many samples of running code it stands for.
#pragma once

#include "harness/formats/reader.h"

typedef struct {
    const char *type, *unit;
} ValueType;

typedef struct {
    // As the profile states them. A string that it leaves out is "".
    GArray *types; // of ValueType
    ValueType period_type;
    int64_t period;
    const char *default_type;

    // As pprof_columns_choose() finds them.
    int counts, times;
    double events_per_sample, time_unit_ns;
} PprofColumns;

// Refuses a profile of something else than running code, and notes the period.
bool pprof_columns_choose(PprofColumns *columns, Reader *reader);

// Sets the count and the value of `sample`, from a number for each column.
void pprof_columns_weigh(const PprofColumns *columns, Reader *reader, const int64_t *values,
                         Stack *sample);
