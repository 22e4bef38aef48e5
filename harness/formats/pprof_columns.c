#include "harness/formats/pprof_columns.h"

#include "harness/formats/measures.h"
#include "harness/formats/weights.h"

#include <string.h>

enum {
    NO_COLUMN = -1,
    RANK_OF_DEFAULT = 100,
};

static const ValueType *column_type(const PprofColumns *columns, int column)
{
    return &g_array_index(columns->types, ValueType, column);
}

static int rank_of(const PprofColumns *columns, int column)
{
    if (column == NO_COLUMN)
        return -1;
    const char *type = column_type(columns, column)->type;
    return strcmp(type, columns->default_type) == 0 ? RANK_OF_DEFAULT : measures_rank(type);
}

static int find_column(const PprofColumns *columns, Measured measure, bool in_time)
{
    int best = NO_COLUMN;
    for (int i = 0; i < (int)columns->types->len; i++) {
        const ValueType *column = column_type(columns, i);
        if (measures_type(column->type) == measure &&
            (in_time ? measures_unit_ns(column->unit) > 0 : strcmp(column->unit, "count") == 0) &&
            rank_of(columns, i) > rank_of(columns, best))
            best = i;
    }
    return best;
}

// Node's CPU profilers have these two columns. They sample by the wall clock, but leave idle time
// out.
static bool is_of_node(const PprofColumns *columns)
{
    return columns->types->len == 2 && strcmp(column_type(columns, 0)->type, "sample") == 0 &&
           strcmp(column_type(columns, 1)->type, "wall") == 0;
}

// The period type or the column that shows that the samples are not of running code, or NULL.
static const ValueType *find_other_measure(const PprofColumns *columns)
{
    if (is_of_node(columns))
        return NULL;
    if (measures_type(columns->period_type.type) == MEASURES_OTHER)
        return &columns->period_type;
    for (guint i = 0; i < columns->types->len; i++)
        if (measures_type(column_type(columns, i)->type) == MEASURES_OTHER)
            return column_type(columns, i);
    return NULL;
}

// A column such as "cycles" counts events, and is the last resort.
static int find_counts(const PprofColumns *columns, const ValueType *other)
{
    int of_cpu = find_column(columns, MEASURES_CPU, false);
    for (int i = 0; i < (int)columns->types->len && of_cpu != NO_COLUMN; i++) {
        const ValueType *column = column_type(columns, i);
        if (measures_type(column->type) == MEASURES_CPU && strcmp(column->unit, "count") == 0 &&
            measures_rank(column->type) > measures_rank(column_type(columns, of_cpu)->type))
            of_cpu = i;
    }
    if (of_cpu != NO_COLUMN && measures_rank(column_type(columns, of_cpu)->type) > 0)
        return of_cpu;
    Measured of_period = measures_type(columns->period_type.type);
    bool is_driven_by_cpu =
        of_period == MEASURES_CPU || (of_cpu != NO_COLUMN && of_period != MEASURES_OTHER);
    int samples = find_column(columns, MEASURES_SAMPLES, false);
    if (samples != NO_COLUMN && (!other || (is_driven_by_cpu && columns->times == NO_COLUMN)))
        return samples;
    return rank_of(columns, columns->times) > rank_of(columns, of_cpu) ? NO_COLUMN : of_cpu;
}

bool pprof_columns_choose(PprofColumns *columns, Reader *reader)
{
    const ValueType *other = find_other_measure(columns), *period_type = &columns->period_type;
    columns->times = find_column(columns, MEASURES_CPU, true);
    columns->counts = find_counts(columns, other);
    if (columns->times == NO_COLUMN && !other)
        columns->times = find_column(columns, MEASURES_SAMPLES, true);
    if (columns->counts == NO_COLUMN && columns->times == NO_COLUMN && columns->types->len > 0) {
        const ValueType *named = other ? other : column_type(columns, 0);
        return reader_fail(reader, "not a CPU profile: it measures '%s' (%s)", named->type,
                           named->unit);
    }
    if (columns->counts != NO_COLUMN)
        columns->events_per_sample =
            measures_events_per_sample(column_type(columns, columns->counts)->type,
                                       period_type->type, period_type->unit, columns->period);
    if (columns->times != NO_COLUMN)
        columns->time_unit_ns = measures_unit_ns(column_type(columns, columns->times)->unit);
    Measured of_period = measures_type(period_type->type);
    if (of_period == MEASURES_CPU || of_period == MEASURES_SAMPLES)
        weights_state_period(reader, measures_period_ns(columns->period, period_type->unit),
                             columns->counts != NO_COLUMN);
    return true;
}

void pprof_columns_weigh(const PprofColumns *columns, Reader *reader, const int64_t *values,
                         Stack *sample)
{
    if (columns->counts == NO_COLUMN) {
        weights_set_time(reader, sample, values[columns->times] * columns->time_unit_ns);
        return;
    }
    sample->count = values[columns->counts] / columns->events_per_sample;
    if (columns->times != NO_COLUMN) {
        sample->value = values[columns->times] * columns->time_unit_ns;
        reader->profile->timing.column_ns += sample->value;
        reader->profile->timing.column_samples += sample->count;
    }
}
