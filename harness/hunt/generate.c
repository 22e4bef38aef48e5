// Each program uses only a random part of the features, and those often. A common bug then hides
// the others in only some programs, and rare pairs of features still meet.
#include "harness/hunt/generate.h"

#include "harness/hunt/settle.h"

#include <string.h>

// A bit for each value that this program may use.
typedef struct {
    unsigned shapes, calls, events, anchors, rules, encodings, layouts, edges, idles;
} Features;

// Every draw is a statement of its own, because C leaves the order within one to the compiler.
static uint8_t below(GRand *random, unsigned count)
{
    return (uint8_t)g_rand_int_range(random, 0, (gint32)count);
}

static bool one_in(GRand *random, unsigned count)
{
    return below(random, count) == 0;
}

// 0, or with a chance of one in `rarity`, another value that is allowed.
static uint8_t pick(GRand *random, unsigned count, unsigned allowed, unsigned rarity)
{
    if (!one_in(random, rarity) || !(allowed & ((1U << count) - 2)))
        return 0;
    for (;;) {
        uint8_t value = 1 + below(random, count - 1);
        if (allowed >> value & 1)
            return value;
    }
}

static void generate_assembly(Assembly *assembly, GRand *random, const Features *features)
{
    assembly->saved = below(random, 1 << PRESERVED_REGISTERS);
    assembly->anchor = pick(random, ANCHOR_COUNT, features->anchors, 2);
    assembly->base_register = below(random, (PRESERVED_REGISTERS - 1) * SCRATCH_REGISTERS);
    assembly->rule = pick(random, RULE_COUNT, features->rules, 3);
    assembly->encoding = pick(random, ENCODING_COUNT, features->encodings, 3);
    assembly->layout = pick(random, LAYOUT_COUNT, features->layouts, 4);
    assembly->edge = pick(random, EDGE_COUNT, features->edges, 5);
    assembly->spot = one_in(random, 3) ? 0 : 1 + below(random, ASSEMBLY_SPOTS);
}

static void generate_path(Path *path, GRand *random, const Features *features, unsigned libraries)
{
    path->event = pick(random, EVENT_COUNT, features->events, 5);
    path->library = below(random, libraries + 1);
    path->length = 2 + below(random, MOST_STEPS - 1);
    for (Step *step = path->steps; step < path->steps + path->length; step++) {
        step->shape = pick(random, SHAPE_COUNT, features->shapes, 2);
        // Assembly has most of the ways to differ.
        if (features->shapes >> SHAPE_ASSEMBLY & 1 && one_in(random, 2))
            step->shape = SHAPE_ASSEMBLY;
        step->call = pick(random, CALL_COUNT, features->calls, 3);
        step->size = below(random, UINT8_MAX);
        step->in_library = one_in(random, 2);
        step->is_static = one_in(random, 6);
        step->idles = pick(random, (IDLE_BEFORE | IDLE_AFTER) + 1, features->idles, 6);
        generate_assembly(&step->assembly, random, features);
    }
}

static Features choose_features(GRand *random)
{
    Features features;
    unsigned *sets[] = {&features.shapes,  &features.calls, &features.events,
                        &features.anchors, &features.rules, &features.encodings,
                        &features.layouts, &features.edges, &features.idles};
    for (size_t i = 0; i < G_N_ELEMENTS(sets); i++)
        *sets[i] = g_rand_int(random);
    return features;
}

void plan_generate(Plan *plan, uint64_t seed, const Palette *palette)
{
    GRand *random = g_rand_new_with_seed_array((guint32[]){(guint32)seed, seed >> 32}, 2);
    memset(plan, 0, sizeof *plan);
    Features features = choose_features(random);
    for (Binary *module = plan->modules; module < plan->modules + MODULE_COUNT; module++) {
        module->build = below(random, palette->build_count);
        module->symbols = pick(random, SYMBOLS_COUNT, ~0U, 4);
        module->loading = below(random, LOADING_COUNT);
    }
    // Some ways of loading mean something only if both libraries take them.
    if (one_in(random, 2))
        plan->modules[2].loading = plan->modules[1].loading;
    unsigned libraries = one_in(random, 4) ? 2 : below(random, MODULE_COUNT);
    for (; plan->path_count < MOST_PATHS; plan->path_count++) {
        plan->paths[plan->path_count].label = plan->path_count;
        generate_path(&plan->paths[plan->path_count], random, &features, libraries);
    }
    g_rand_free(random);
    plan_settle(plan, palette);
}
