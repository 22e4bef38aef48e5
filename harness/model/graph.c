#include "harness/model/graph.h"

#include "harness/model/glob.h"

#include <string.h>

static GraphFunction *function_new(GraphFunction function)
{
    function.sites = g_array_new(FALSE, FALSE, sizeof(GraphSite));
    return g_memdup2(&function, sizeof function);
}

static void function_free(gpointer data)
{
    g_array_unref(((GraphFunction *)data)->sites);
    g_free(data);
}

static GHashTable *index_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
}

static void index_add(GHashTable *index, const char *word, GraphFunction *function)
{
    GPtrArray *functions = g_hash_table_lookup(index, word);
    if (!functions)
        g_hash_table_insert(index, (char *)word, functions = g_ptr_array_new());
    if (functions->len == 0 || functions->pdata[functions->len - 1] != function)
        g_ptr_array_add(functions, function);
}

Graph *graph_new(void)
{
    Graph *graph = g_new(Graph, 1);
    *graph = (Graph){
        .functions = g_ptr_array_new_with_free_func(function_free),
        .outside = function_new((GraphFunction){
            .key = "", .name = "the runtime", .file = "", .traits = GRAPH_REACHES_OUT}),
        .by_key = index_new(),
        .by_name = index_new(),
        .strings = g_string_chunk_new(4096),
    };
    g_array_append_vals(graph->outside->sites, &(GraphSite){.kind = SITE_REACHES}, 1);
    return graph;
}

void graph_free(Graph *graph)
{
    if (!graph)
        return;
    for (int i = 0; i < NAME_CLASS_COUNT; i++)
        g_clear_pointer(&graph->classes[i], g_regex_unref);
    g_hash_table_unref(graph->by_name);
    g_hash_table_unref(graph->by_key);
    function_free(graph->outside);
    g_ptr_array_unref(graph->functions);
    g_string_chunk_free(graph->strings);
    g_free(graph);
}

const char *graph_string(Graph *graph, const char *text)
{
    return g_string_chunk_insert_const(graph->strings, text);
}

GraphFunction *graph_define(Graph *graph, GraphFunction function, const char *const *names)
{
    function.key = graph_string(graph, function.key);
    function.name = graph_string(graph, names[0]);
    function.file = graph_string(graph, function.file);
    GraphFunction *stored = function_new(function);
    g_ptr_array_add(graph->functions, stored);
    index_add(graph->by_key, stored->key, stored);
    for (; *names; names++)
        index_add(graph->by_name, graph_string(graph, *names), stored);
    return stored;
}

static void mark_all(const GPtrArray *functions, unsigned traits)
{
    for (guint i = 0; functions && i < functions->len; i++)
        ((GraphFunction *)functions->pdata[i])->traits |= traits;
}

void graph_mark(Graph *graph, const char *glob, unsigned traits)
{
    mark_all(g_hash_table_lookup(graph->by_key, glob), traits);
    mark_all(graph_find(graph, glob), traits);
    for (guint i = 0; strpbrk(glob, "*?") && i < graph->functions->len; i++) {
        GraphFunction *function = graph->functions->pdata[i];
        // A case's glob is not about the library.
        if (!(function->traits & GRAPH_LIBRARY) &&
            (glob_matches(glob, function->key, strlen(function->key)) ||
             glob_matches(glob, function->name, strlen(function->name))))
            function->traits |= traits;
    }
}

void graph_group(Graph *graph, const char *key, const char *group)
{
    const GPtrArray *functions = g_hash_table_lookup(graph->by_key, key);
    group = graph_string(graph, group);
    for (guint i = 0; functions && i < functions->len; i++) {
        GraphFunction *function = functions->pdata[i];
        if (function->group == group)
            continue;
        if (function->group) // it has room for one
            function->traits |= GRAPH_ESCAPES | GRAPH_INTERRUPTS;
        function->group = group;
        index_add(graph->by_key, group, function);
    }
}

static const GPtrArray *callees_of(const Graph *graph, const GraphSite *site)
{
    return site->key ? g_hash_table_lookup(graph->by_key, site->key) : NULL;
}

static void read_sites(const Graph *graph, GraphFunction *function)
{
    static const unsigned traits_of_kind[] = {
        [SITE_CALLS] = 0,
        [SITE_REACHES] = GRAPH_LINGERS | GRAPH_REACHES_OUT,
        [SITE_WORKS] = GRAPH_LINGERS,
        [SITE_LOOPS] = GRAPH_LINGERS,
    };
    for (guint i = 0; i < function->sites->len; i++) {
        GraphSite *site = &g_array_index(function->sites, GraphSite, i);
        const GPtrArray *callees = callees_of(graph, site);
        bool is_known = callees != NULL;
        for (guint j = 0; is_known && j < callees->len; j++)
            is_known = !(((const GraphFunction *)callees->pdata[j])->traits & GRAPH_GENERATED);
        if (site->kind == SITE_CALLS && !is_known)
            site->kind = SITE_REACHES;
        function->traits |= traits_of_kind[site->kind];
        // Its other form has another name, and makes the same calls.
        if (function->traits & GRAPH_GENERATED)
            mark_all(callees, GRAPH_ESCAPES);
    }
}

static bool is_in_loop(const GraphFunction *function, const GraphSite *site)
{
    for (guint i = 0; i < function->sites->len; i++) {
        const GraphSite *loop = graph_site(function, i);
        if (loop->kind == SITE_LOOPS && (line_range_has(loop->lines, site->lines.first) ||
                                         line_range_has(site->lines, loop->lines.first)))
            return true;
    }
    return false;
}

// Takes away each function that only those call which were taken away before, and not in a loop.
// That leaves the recursive ones too, and all that they call.
static void find_often_called(const Graph *graph)
{
    g_autoptr(GHashTable) callers = g_hash_table_new(NULL, NULL); // how many sites are left
    for (guint i = 0; i < graph->functions->len; i++) {
        GraphFunction *function = graph->functions->pdata[i];
        function->traits |= GRAPH_CALLED_OFTEN;
        for (guint j = 0; j < function->sites->len; j++) {
            gpointer key = (gpointer)graph_site(function, j)->key;
            int count = GPOINTER_TO_INT(g_hash_table_lookup(callers, key));
            g_hash_table_insert(callers, key, GINT_TO_POINTER(count + 1));
        }
    }
    for (bool found = true; found;) {
        found = false;
        for (guint i = 0; i < graph->functions->len; i++) {
            GraphFunction *function = graph->functions->pdata[i];
            unsigned from_anywhere = GRAPH_ESCAPES | GRAPH_INTERRUPTS | GRAPH_GENERATED;
            if (!(function->traits & GRAPH_CALLED_OFTEN) || (function->traits & from_anywhere) ||
                g_hash_table_lookup(callers, function->key))
                continue;
            function->traits &= ~GRAPH_CALLED_OFTEN;
            found = true;
            for (guint j = 0; j < function->sites->len; j++) {
                const GraphSite *site = graph_site(function, j);
                int count = GPOINTER_TO_INT(g_hash_table_lookup(callers, site->key));
                if (site->key && !is_in_loop(function, site))
                    g_hash_table_insert(callers, (gpointer)site->key, GINT_TO_POINTER(count - 1));
            }
        }
    }
}

void graph_finish(Graph *graph)
{
    for (guint i = 0; i < graph->functions->len; i++)
        read_sites(graph, graph->functions->pdata[i]);
    find_often_called(graph);
    for (guint i = 0; i < graph->functions->len; i++) {
        GraphFunction *function = graph->functions->pdata[i];
        if (function->traits & (GRAPH_CALLED_OFTEN | GRAPH_LIBRARY | GRAPH_ROOT))
            function->traits |= GRAPH_LINGERS;
    }
}

void graph_doubt(Graph *graph)
{
    graph->is_doubted = true;
    for (guint i = 0; i < graph->functions->len; i++) {
        GraphFunction *function = graph->functions->pdata[i];
        function->traits |= function->traits & GRAPH_LIBRARY ? GRAPH_GENERATED : 0;
    }
}

const GPtrArray *graph_find(const Graph *graph, const char *name)
{
    return g_hash_table_lookup(graph->by_name, name);
}

bool graph_name_is(const Graph *graph, NameClass class, const char *name)
{
    return name && graph->classes[class] && g_regex_match(graph->classes[class], name, 0, NULL);
}

static bool names(const GraphSite *site, const GraphFunction *callee)
{
    return site->key && (site->key == callee->key || site->key == callee->group);
}

bool graph_site_leads_to(const Graph *graph, const GraphFunction *caller, const GraphSite *site,
                         const GraphFunction *callee)
{
    unsigned open_to = GRAPH_ESCAPES | (caller == graph->outside ? GRAPH_ROOT : 0);
    return names(site, callee) || (site->kind == SITE_REACHES && (callee->traits & open_to));
}

bool graph_can_call(const Graph *graph, const GraphFunction *caller, const GraphFunction *callee)
{
    for (guint i = 0; i < caller->sites->len; i++)
        if (graph_site_leads_to(graph, caller, graph_site(caller, i), callee))
            return true;
    return false;
}

bool graph_calls_directly(const GraphFunction *caller, const GraphFunction *callee)
{
    for (guint i = 0; i < caller->sites->len; i++)
        if (graph_site(caller, i)->kind == SITE_CALLS && names(graph_site(caller, i), callee))
            return true;
    return false;
}
