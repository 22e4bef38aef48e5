#include "lib/symbols/ranges.h"

typedef struct {
    uint64_t start;
    uint64_t end;
    uint64_t value;
    uint64_t furthest_end; // of this range and all before it: where a search backwards can stop
} Range;

struct Ranges {
    GArray *all;
    bool sorted;
};

Ranges *ranges_new(void)
{
    Ranges *ranges = g_new0(Ranges, 1);
    ranges->all = g_array_new(false, false, sizeof(Range));
    return ranges;
}

void ranges_free(Ranges *ranges)
{
    if (!ranges)
        return;
    g_array_unref(ranges->all);
    g_free(ranges);
}

void ranges_add(Ranges *ranges, uint64_t start, uint64_t end, uint64_t value)
{
    Range range = {.start = start, .end = end, .value = value};
    g_array_append_val(ranges->all, range);
    ranges->sorted = false;
}

static int compare_outermost_first(const void *first, const void *second)
{
    const Range *a = first, *b = second;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    if (a->end != b->end)
        return a->end > b->end ? -1 : 1;
    return (a->value < b->value) - (a->value > b->value);
}

static void sort(Ranges *ranges)
{
    g_array_sort(ranges->all, compare_outermost_first);
    uint64_t furthest_end = 0;
    for (size_t i = 0; i < ranges->all->len; i++) {
        Range *range = &g_array_index(ranges->all, Range, i);
        furthest_end = range->furthest_end = MAX(furthest_end, range->end);
    }
    ranges->sorted = true;
}

bool ranges_find(Ranges *ranges, uint64_t address, uint64_t *value)
{
    if (!ranges->sorted)
        sort(ranges);
    const Range *all = (const Range *)ranges->all->data;
    size_t low = 0, high = ranges->all->len;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (all[middle].start <= address)
            low = middle + 1;
        else
            high = middle;
    }
    for (size_t i = low; i > 0 && all[i - 1].furthest_end > address; i--) {
        if (all[i - 1].end > address) {
            *value = all[i - 1].value;
            return true;
        }
    }
    return false;
}
