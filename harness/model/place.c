#include "harness/model/place.h"

#include <string.h>

bool frame_is_at(const Frame *frame, const char *file, uint32_t line)
{
    if (line == 0 || frame->line != line)
        return false;
    const char *slash = frame->file ? strrchr(frame->file, '/') : NULL;
    return !frame->file || strcmp(slash ? slash + 1 : frame->file, file) == 0;
}

bool stacks_have_lines(const GPtrArray *stacks)
{
    for (guint i = 0; i < stacks->len; i++) {
        const Stack *stack = stacks->pdata[i];
        for (uint32_t j = 0; j < stack->depth; j++)
            if (stack->frames[j]->line &&
                !(stack->frames[j]->flags & (FRAME_NAMED_BY_US | FRAME_KERNEL)))
                return true;
    }
    return false;
}
