#include "harness/hunt/settle.h"

#include "harness/hunt/traits.h"

#include <string.h>

enum {
    MOST_INLINED = 2 // each one doubles the stacks that are right
};

typedef struct {
    Plan *plan;
    Path *path;
    const Palette *palette;
    const PaletteBuild *build; // the program's
} Site;

static void clear_unless(uint8_t *field, bool is_allowed)
{
    if (!is_allowed)
        *field = 0;
}

static bool is_claimed(const Site *site, unsigned needs)
{
    return !(needs & site->palette->lacks);
}

// musl never unloads a library, and 32-bit code finds its own address by a call. A copy of a
// library is far from its debug file.
static void settle_loading(const Site *site, Binary *library)
{
    Loading loading = library->loading;
    bool must_unload = loading == LOADING_REWRITTEN || loading == LOADING_OVERLAID;
    clear_unless(&library->loading, is_claimed(site, loading_traits[loading].needs) &&
                                        (!must_unload || site->build->is_native));
    clear_unless(&library->symbols,
                 library->symbols != SYMBOLS_DEBUG_FILE || library->loading <= LOADING_BRIEFLY);
}

static void settle_modules(Site *site)
{
    Binary *program = &site->plan->modules[MODULE_PROGRAM];
    for (Binary *module = program; module < program + MODULE_COUNT; module++) {
        const PaletteBuild *build = &site->palette->builds[module->build];
        clear_unless(&module->build, is_claimed(site, build->needs) &&
                                         (!build->is_32_bit || site->palette->is_x86_64));
        site->build = &site->palette->builds[program->build];
        clear_unless(&module->build,
                     module == program || (site->build->is_native && build->is_native));
        clear_unless(&module->loading, module != program);
        settle_loading(site, module);
    }
    // Names are left in the dynamic symbols, which a static program does not have.
    clear_unless(&program->symbols, !site->build->is_static);
}

// A library from dlopen is entered once, through one pointer. The leaf lies outside one that is
// fleeting, since a profiler need not name what is gone.
static void settle_places(const Site *site)
{
    Path *path = site->path;
    const Binary *library = &site->plan->modules[path->library];
    Loading loading = library->loading;
    bool was_entered = false;
    for (int i = 0; i < path->length; i++) {
        uint8_t *in_library = &path->steps[i].in_library;
        clear_unless(in_library, path->library && !site->build->is_static);
        clear_unless(in_library, !binary_is_fleeting(library) || !path_ends_at(path, i));
        clear_unless(in_library, loading != LOADING_OVERLAID || !was_entered);
        clear_unless(in_library,
                     loading == LOADING_LINKED || !was_entered || path_module(path, i - 1));
        was_entered |= *in_library;
    }
    clear_unless(&path->library, was_entered);
}

static unsigned count_before(const Path *path, int index, Shape shape)
{
    unsigned count = 0;
    for (int i = 0; i < index; i++)
        count += path->steps[i].shape == shape;
    return count;
}

static bool follows_c_in_its_module(const Path *path, int index)
{
    return index > 0 && path_module(path, index) == path_module(path, index - 1) &&
           path->steps[index - 1].shape != SHAPE_ASSEMBLY;
}

static bool can_have_shape(const Site *site, int index)
{
    const Path *path = site->path;
    Shape shape = path->steps[index].shape;
    bool is_leaf = path_ends_at(path, index);
    if (plan_overlays(site->plan, path, index))
        return false;
    switch (shape) {
    case SHAPE_ASSEMBLY:
        return site->palette->is_x86_64 && !site->build->is_32_bit;
    case SHAPE_INLINED:
        return !is_leaf && follows_c_in_its_module(path, index) &&
               count_before(path, index, shape) < MOST_INLINED;
    case SHAPE_RECURSIVE:
        return !is_leaf;
    case SHAPE_DEEP: // one of these two, with a large frame, fits the 128 KiB of a musl thread
        return !is_leaf && !count_before(path, index, shape);
    case SHAPE_LARGE:
        return !count_before(path, index, shape);
    case SHAPE_COLD: // the part's symbol is local
        return plan_binary_of(site->plan, path, index)->symbols == SYMBOLS_WHOLE;
    case SHAPE_BRIEF_CALLS:
        return is_leaf;
    case SHAPE_IN_STUB:
        return is_leaf && site->palette->is_x86_64 && site->build->is_native &&
               path_module(path, index) == MODULE_PROGRAM;
    default:
        return true;
    }
}

static bool has_signal_before(const Path *path, int index)
{
    for (int i = 0; i < index; i++)
        if (path->steps[i].call >= CALL_SIGNAL)
            return true;
    return false;
}

static const PaletteBuild *build_of(const Site *site, int index)
{
    unsigned own = site->plan->modules[path_module(site->path, index)].build;
    return own ? &site->palette->builds[own] : site->build;
}

static bool can_have_call(const Site *site, int index)
{
    const Path *path = site->path;
    const Step *step = &path->steps[index];
    if (path_ends_at(path, index) || step[1].shape == SHAPE_INLINED ||
        plan_overlays(site->plan, path, index))
        return false;
    // musl has no unwind tables. Two signal frames would fill the 8 KiB that some profilers copy.
    if ((step_calls_through_libc(step) && site->build->is_musl) ||
        (step->call >= CALL_SIGNAL && has_signal_before(path, index)))
        return false;
    switch (step->call) {
    case CALL_TAIL: // 32-bit code cannot jump through a PLT, and assembly cannot prove the jump
        return step->shape == SHAPE_PLAIN && step[1].shape != SHAPE_ASSEMBLY &&
               !(site->build->is_32_bit && path->library) && !build_of(site, index)->is_unoptimised;
    case CALL_LAST: // after a branch, gcc would move it to a cold part
        return step->shape == SHAPE_PLAIN || step->shape == SHAPE_ASSEMBLY;
    case CALL_TRAP:
        return step->shape == SHAPE_ASSEMBLY &&
               plan_binary_of(site->plan, path, index + 1)->loading == LOADING_LINKED;
    default:
        return step->shape != SHAPE_ASSEMBLY;
    }
}

static void settle_assembly(Step *step, bool is_leaf)
{
    Assembly *assembly = &step->assembly;
    if (step->shape != SHAPE_ASSEMBLY)
        memset(assembly, 0, sizeof *assembly);
    bool makes_no_call = is_leaf || step->call == CALL_TRAP;
    clear_unless(&assembly->spot, makes_no_call);
    clear_unless(&assembly->anchor, assembly->anchor != ANCHOR_SCRATCH || makes_no_call);
    clear_unless(&assembly->base_register,
                 assembly->anchor == ANCHOR_PRESERVED || assembly->anchor == ANCHOR_SCRATCH);
    if (assembly->rule == RULE_RBP_IN_REGISTER || assembly->rule == RULE_RBP_BY_VALUE)
        clear_unless(&assembly->rule, assembly->anchor != ANCHOR_RBP && !(assembly->saved & 1));
}

// The samples of a leaf without a name are known by its caller.
static bool has_plain_caller(const Site *site, int index)
{
    if (index == 0)
        return false;
    const Step *caller = &site->path->steps[index - 1];
    return caller->shape == SHAPE_PLAIN && caller->call <= CALL_INDIRECT && !caller->is_static &&
           !binary_is_fleeting(plan_binary_of(site->plan, site->path, index - 1));
}

// A leaf at an edge counts in rcx, which is one of the scratch registers.
static bool can_have_edge(const Site *site, int index)
{
    const Assembly *assembly = &site->path->steps[index].assembly;
    if (!is_claimed(site, edge_traits[assembly->edge].needs))
        return false;
    return !path_ends_at(site->path, index) ||
           (assembly->anchor != ANCHOR_SCRATCH &&
            (assembly->edge != EDGE_BEFORE_WORK || has_plain_caller(site, index)));
}

static void settle_idles(const Site *site, int index)
{
    Step *step = &site->path->steps[index];
    clear_unless(&step->idles, is_claimed(site, idle_trait.needs) &&
                                   step->shape != SHAPE_ASSEMBLY &&
                                   !plan_overlays(site->plan, site->path, index));
    if (step->call == CALL_TAIL || step->call == CALL_LAST)
        step->idles &= IDLE_BEFORE;
}

static void settle_steps(const Site *site)
{
    Path *path = site->path;
    for (int i = 0; i < path->length; i++) {
        Step *step = &path->steps[i];
        clear_unless(&step->shape,
                     is_claimed(site, shape_traits[step->shape].needs) && can_have_shape(site, i));
    }
    for (int i = 0; i < path->length; i++) {
        Step *step = &path->steps[i];
        clear_unless(&step->call,
                     is_claimed(site, call_traits[step->call].needs) && can_have_call(site, i));
        settle_assembly(step, path_ends_at(path, i));
        clear_unless(&step->assembly.edge, can_have_edge(site, i));
        settle_idles(site, i);
        clear_unless(&step->is_static, follows_c_in_its_module(path, i) && !path_ends_at(path, i) &&
                                           step->shape != SHAPE_ASSEMBLY &&
                                           step->shape != SHAPE_INLINED);
        bool has_size = step->shape == SHAPE_ASSEMBLY || step->shape == SHAPE_IN_STUB ||
                        (step->shape >= SHAPE_RECURSIVE && step->shape <= SHAPE_SHRINK_WRAPPED);
        clear_unless(&step->size, has_size);
    }
}

void plan_settle(Plan *plan, const Palette *palette)
{
    Site site = {.plan = plan, .palette = palette};
    settle_modules(&site);
    bool has_leader = true;
    for (site.path = plan->paths; site.path < plan->paths + plan->path_count; site.path++) {
        uint8_t *event = &site.path->event;
        clear_unless(event, is_claimed(&site, event_traits[*event].needs) &&
                                (*event != EVENT_LEADER_EXIT || has_leader));
        has_leader &= *event != EVENT_LEADER_EXIT;
        settle_places(&site);
        settle_steps(&site);
    }
    for (unsigned module = 0; module < MODULE_COUNT; module++)
        if (!plan_uses_module(plan, module))
            plan->modules[module] = (Binary){0};
}
