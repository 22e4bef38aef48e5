#include "harness/judge/graph_view.h"

#include "harness/judge/frame_place.h"

#include <string.h>

// What the frames that are the workload's beyond doubt show of the profiler.
typedef struct {
    GHashTable *paths;   // how it writes the workload's files
    GHashTable *folders; // theirs
    GHashTable *modules; // those that it gives such frames
    bool shows_native, reads_interpreter;
} Habits;

static void sighting_free(gpointer data)
{
    Sighting *sighting = data;
    g_ptr_array_unref(sighting->functions);
    g_free(sighting->name);
    g_free(sighting->file);
    g_free(sighting);
}

bool sighting_is_in_file(const Sighting *sighting, const GraphFunction *function)
{
    const char *slash = sighting->file ? strrchr(sighting->file, '/') : NULL;
    return !sighting->file || !*function->file ||
           g_str_equal(slash ? slash + 1 : sighting->file, function->file);
}

static bool all_have(const GPtrArray *functions, unsigned trait, bool wanted)
{
    for (guint i = 0; i < functions->len; i++)
        if (!(((const GraphFunction *)functions->pdata[i])->traits & trait) == wanted)
            return false;
    return true;
}

static void add_fitting(Sighting *sighting, const GPtrArray *functions, unsigned traits)
{
    for (guint i = 0; functions && i < functions->len; i++) {
        const GraphFunction *function = functions->pdata[i];
        if ((function->traits & traits) == traits && sighting_is_in_file(sighting, function) &&
            (!traits || !sighting->named_line ||
             line_range_has(function->lines, sighting->named_line)))
            g_ptr_array_add(sighting->functions, (gpointer)function);
    }
}

// Profilers put a module, a class or a file before the name.
static const GPtrArray *find_by_ending(const Graph *graph, const char *name)
{
    const GPtrArray *found = NULL;
    while (!found && (name = strpbrk(name, ".:")))
        found = graph_find(graph, ++name);
    return found;
}

static bool encloses(const GraphFunction *outer, const GraphFunction *inner)
{
    return g_str_equal(outer->file, inner->file) && outer->lines.first < inner->lines.first &&
           outer->lines.last >= inner->lines.last;
}

// A runtime may name an anonymous function after what is near it, but not after one inside it.
static void add_anonymous(const Graph *graph, Sighting *sighting, guint named)
{
    GPtrArray *functions = sighting->functions;
    guint first = functions->len;
    add_fitting(sighting, graph->functions, GRAPH_ANONYMOUS);
    for (guint i = 0; i < named; i++)
        for (guint j = functions->len; j-- > first;)
            if (encloses(functions->pdata[j], functions->pdata[i]))
                g_ptr_array_remove_index(functions, j);
}

// Returns whether no other code is likely to have its name.
static bool find_functions(const Graph *graph, Sighting *sighting)
{
    const char *name = sighting->name;
    const GPtrArray *exact = graph_find(graph, name);
    bool is_rare = exact && (strchr(name, '.') || all_have(exact, GRAPH_COMMON, false));
    add_fitting(sighting, exact ? exact : find_by_ending(graph, name), 0);
    if (is_rare && sighting->functions->len == 0) {
        g_ptr_array_extend(sighting->functions, (GPtrArray *)exact, NULL, NULL);
        sighting->is_misfiled = true;
        return graph_name_is(graph, NAMES_OF_WORKLOAD, name);
    }
    if (!is_rare && graph_name_is(graph, NAMES_OF_ANONYMOUS, name))
        add_anonymous(graph, sighting, exact ? sighting->functions->len : 0);
    return is_rare;
}

static Role role_by_name(const Graph *graph, Sighting *sighting)
{
    const char *name = sighting->name;
    if (!name || graph_name_is(graph, FILES_OF_STAND_INS, sighting->file))
        return ROLE_STAND_IN;
    bool is_listed = graph_find(graph, name);
    if (!is_listed && graph_name_is(graph, NAMES_OF_STAND_INS, name))
        return ROLE_STAND_IN;
    if (!is_listed && graph_name_is(graph, NAMES_OF_GLUE, name))
        return ROLE_GLUE;
    bool is_sure = find_functions(graph, sighting);
    if (!all_have(sighting->functions, GRAPH_GENERATED, false))
        return ROLE_STAND_IN;
    sighting->may_be_made = graph->is_open && (!is_sure || sighting->is_misfiled);
    if (sighting->may_be_made)
        return ROLE_STAND_IN;
    if (is_sure)
        return ROLE_OWN;
    return graph_name_is(graph, NAMES_OF_WORKLOAD, name) ? ROLE_INVENTED : ROLE_STRANGE;
}

static Sighting *sight(const Graph *graph, Spellings spellings, const Frame *frame, Habits *habits)
{
    FramePlace place = frame_place(spellings, frame);
    Sighting *sighting = g_new(Sighting, 1);
    *sighting = (Sighting){.functions = g_ptr_array_new(),
                           .name = place.name,
                           .file = place.file,
                           .named_line = graph->is_doubted ? 0 : place.named_line,
                           .is_trampoline = place.is_trampoline};
    sighting->role = role_by_name(graph, sighting);
    if (sighting->role == ROLE_OWN && sighting->file && !sighting->is_misfiled) {
        g_hash_table_add(habits->paths, sighting->file);
        if (strchr(sighting->file, '/'))
            g_hash_table_add(habits->folders, g_path_get_dirname(sighting->file));
    }
    if (sighting->role == ROLE_OWN && frame->module)
        g_hash_table_add(habits->modules, (gpointer)frame->module);
    habits->reads_interpreter |= sighting->role == ROLE_OWN && !sighting->is_trampoline;
    habits->shows_native |= sighting->role == ROLE_GLUE || frame_is_in_binary(frame);
    return sighting;
}

// The workload's folder holds no file but those that were read, and code that it makes at run time
// has a file too.
static void place_by_file(const Graph *graph, const Habits *habits, Sighting *sighting)
{
    const GPtrArray *exact = graph_find(graph, sighting->name);
    bool is_guessed = sighting->may_be_made;
    if (is_guessed && !sighting->file && !graph->is_compiled &&
        g_hash_table_size(habits->paths) > 0)
        sighting->role = ROLE_STRANGE;
    if (!sighting->file || (sighting->role != ROLE_STRANGE && !is_guessed))
        return;
    g_autofree char *folder = g_path_get_dirname(sighting->file);
    if (exact && !sighting->is_misfiled && sighting->functions->len > 0 &&
        all_have(sighting->functions, GRAPH_LIBRARY, true)) {
        sighting->role = ROLE_OWN; // no other code gets the library's file
    } else if (g_hash_table_contains(habits->paths, sighting->file)) {
        // Where names tell whose a function is, a file may have no folder to tell it apart.
        if (sighting->functions->len > 0 && (exact || !is_guessed) &&
            (exact || !graph->classes[NAMES_OF_WORKLOAD]))
            sighting->role = ROLE_OWN;
        else if (!is_guessed && !graph->classes[NAMES_OF_WORKLOAD])
            sighting->role = ROLE_INVENTED;
    } else if (exact && *sighting->name != '<' && g_hash_table_contains(habits->folders, folder)) {
        sighting->is_misfiled |= sighting->functions->len == 0;
        if (sighting->functions->len == 0)
            g_ptr_array_extend(sighting->functions, (GPtrArray *)exact, NULL, NULL);
        sighting->role = ROLE_OWN;
    }
}

static void apply_habits(const Graph *graph, const Habits *habits, const Frame *frame,
                         Sighting *sighting)
{
    // It may stand beside the function's own frame, or in its place.
    if (sighting->is_trampoline && habits->reads_interpreter)
        sighting->role = ROLE_STAND_IN;
    if (sighting->role == ROLE_OWN)
        return;
    sighting->is_native =
        frame_is_in_binary(frame) && !g_hash_table_contains(habits->modules, frame->module);
    sighting->may_be_native = sighting->is_native || (habits->shows_native && !sighting->file);
    // A compiled function may run in the runtime's own program, and have no name there.
    if (sighting->is_native && (!graph->is_compiled || sighting->may_be_made))
        sighting->role = ROLE_GLUE;
    if (sighting->is_native)
        g_ptr_array_set_size(sighting->functions, 0);
    else if (sighting->name && !sighting->is_trampoline)
        place_by_file(graph, habits, sighting);
}

static bool is_at_first_line(const Frame *frame, const Sighting *sighting)
{
    for (guint i = 0; i < sighting->functions->len; i++)
        if (((const GraphFunction *)sighting->functions->pdata[i])->lines.first == frame->line)
            return true;
    return false;
}

GraphView *graph_view_new(const Round *round)
{
    GraphView *view = g_new(GraphView, 1);
    *view = (GraphView){
        .graph = round->evidence->code->graph,
        .has_tables = !(round->settings->lacks & ABILITY_UNWIND_TABLES),
        .gives_first_lines = true,
        .shown = g_hash_table_new(NULL, NULL),
        .sightings = g_hash_table_new_full(NULL, NULL, NULL, sighting_free),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(view->hidden); i++)
        view->hidden[i] =
            g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) paths = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) modules = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Habits habits = {.paths = paths, .folders = folders, .modules = modules};
    for (guint i = 0; i < round->stacks->len; i++) {
        const Stack *stack = round->stacks->pdata[i];
        for (const Frame *const *frame = stack->frames; frame < stack->frames + stack->depth;
             frame++)
            if (!g_hash_table_contains(view->sightings, *frame))
                g_hash_table_insert(
                    view->sightings, (gpointer)*frame,
                    sight(view->graph, round->evidence->code->spellings, *frame, &habits));
    }
    GHashTableIter all;
    g_hash_table_iter_init(&all, view->sightings);
    for (gpointer key, value; g_hash_table_iter_next(&all, &key, &value);) {
        const Frame *frame = key;
        Sighting *sighting = value;
        apply_habits(view->graph, &habits, frame, sighting);
        for (guint i = 0; i < sighting->functions->len; i++)
            g_hash_table_add(view->shown, sighting->functions->pdata[i]);
        if (sighting->role != ROLE_OWN)
            continue;
        view->marks_inlined |= (frame->flags & FRAME_INLINED) != 0;
        view->gives_first_lines &= !frame->line || is_at_first_line(frame, sighting);
    }
    return view;
}

void graph_view_free(GraphView *view)
{
    if (!view)
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(view->hidden); i++)
        g_hash_table_unref(view->hidden[i]);
    g_hash_table_unref(view->shown);
    g_hash_table_unref(view->sightings);
    g_free(view);
}

const Sighting *graph_view_sighting(const GraphView *view, const Frame *frame)
{
    return g_hash_table_lookup(view->sightings, frame);
}

// Moves to `hidden` the functions of `rest` with these traits that one of its first `callers` can
// call, which may be those that it has just gained.
static void take_callees(const Graph *graph, GPtrArray *hidden, guint callers, GPtrArray *rest,
                         unsigned traits)
{
    for (guint i = 0; i < MIN(callers, hidden->len); i++) {
        for (guint j = rest->len; j-- > 0;) {
            const GraphFunction *callee = rest->pdata[j];
            if ((callee->traits & traits) == traits &&
                graph_can_call(graph, hidden->pdata[i], callee))
                g_ptr_array_add(hidden, g_ptr_array_steal_index_fast(rest, j));
        }
    }
}

const GPtrArray *graph_view_hidden(const GraphView *view, const GraphFunction *function,
                                   bool and_skipped)
{
    GPtrArray *hidden = g_hash_table_lookup(view->hidden[and_skipped], function);
    if (hidden)
        return hidden;
    hidden = g_ptr_array_new();
    g_ptr_array_add(hidden, (gpointer)function);
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    g_ptr_array_extend(rest, view->graph->functions, NULL, NULL);
    for (guint i = 0; function == view->graph->outside && i < rest->len; i++)
        if ((((const GraphFunction *)rest->pdata[i])->traits & GRAPH_OPTIONAL) &&
            !g_hash_table_contains(view->shown, rest->pdata[i]))
            g_ptr_array_add(hidden, rest->pdata[i]);
    // A profiler that shows one inlined call owes them all.
    if (!view->marks_inlined)
        take_callees(view->graph, hidden, G_MAXUINT, rest, GRAPH_INLINABLE);
    if (and_skipped) {
        take_callees(view->graph, hidden, hidden->len, rest, 0);
        take_callees(view->graph, hidden, G_MAXUINT, rest, GRAPH_INLINABLE);
    }
    g_hash_table_insert(view->hidden[and_skipped], (gpointer)function, hidden);
    return hidden;
}
