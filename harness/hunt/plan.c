#include "harness/hunt/plan.h"

#include <string.h>

int path_find_call(const Path *path, Call call)
{
    for (int i = 0; i < path->length; i++)
        if (path->steps[i].call == call)
            return i;
    return -1;
}

bool plan_enters_loaded(const Plan *plan, const Path *path, int index)
{
    return path_module(path, index) != MODULE_PROGRAM &&
           path_module(path, index - 1) == MODULE_PROGRAM &&
           plan->modules[path->library].loading != LOADING_LINKED;
}

bool plan_has_shape(const Plan *plan, Shape shape)
{
    for (const Path *path = plan->paths; path < plan->paths + plan->path_count; path++)
        for (int i = 0; i < path->length; i++)
            if (path->steps[i].shape == shape)
                return true;
    return false;
}

bool plan_uses_module(const Plan *plan, unsigned module)
{
    for (unsigned i = 0; i < plan->path_count; i++)
        if (plan->paths[i].library == module)
            return true;
    return module == MODULE_PROGRAM;
}

// What is left over at the end is zeroed, so that equal plans have equal bytes.
static void drop(void *array, size_t size, uint8_t *length, unsigned first, unsigned count)
{
    char *bytes = array;
    *length -= count;
    memmove(bytes + first * size, bytes + (first + count) * size, (*length - first) * size);
    memset(bytes + *length * size, 0, count * size);
}

void plan_drop_paths(Plan *plan, unsigned first, unsigned count)
{
    drop(plan->paths, sizeof(Path), &plan->path_count, first, count);
}

void path_drop_step(Path *path, unsigned index)
{
    drop(path->steps, sizeof(Step), &path->length, index, 1);
}

const Path *plan_find_path(const Plan *plan, int label)
{
    for (unsigned i = 0; i < plan->path_count; i++)
        if (plan->paths[i].label == label)
            return &plan->paths[i];
    return NULL;
}

unsigned step_depth(const Step *step)
{
    if (step->shape == SHAPE_RECURSIVE)
        return 2 + step->size % 4U;
    return step->shape == SHAPE_DEEP ? 30U + step->size : 1;
}

bool step_calls_through_libc(const Step *step)
{
    return step->call >= CALL_QSORT;
}

StepName step_name(const Path *path, int index)
{
    StepName name;
    g_snprintf(name.text, sizeof name.text, "path%u_%s", path->label,
               path_ends_at(path, index) ? "leaf" : (char[]){(char)('a' + index), 0});
    return name;
}

const char *library_name(unsigned module)
{
    return module == 1 ? "a" : "b";
}
