#include "harness/model/code.h"

#include "harness/model/rust_name.h"

#include <string.h>

enum {
    RUST_HASH_DIGITS = 16
};

typedef struct {
    CodeLink link;
    const CodeFunction *from;
} StoredLink;

struct CodeTables {
    GStringChunk *strings;
    GPtrArray *functions;
    GHashTable *by_name; // from a plain name to a function
    GHashTable *links;   // a set of StoredLink
};

static guint hash_link(gconstpointer key)
{
    const StoredLink *stored = key;
    return g_direct_hash(stored->from) * 31 + g_direct_hash(stored->link.to) * 17 +
           stored->link.place.line * 8 + stored->link.kind;
}

static gboolean links_are_equal(gconstpointer left, gconstpointer right)
{
    const StoredLink *a = left, *b = right;
    return a->from == b->from && a->link.kind == b->link.kind && a->link.to == b->link.to &&
           a->link.is_jump == b->link.is_jump && a->link.place.file == b->link.place.file &&
           a->link.place.line == b->link.place.line;
}

static void free_function(gpointer data)
{
    g_ptr_array_unref(((CodeFunction *)data)->links);
    g_free(data);
}

Code *code_new(void)
{
    Code *code = g_new0(Code, 1);
    code->files = g_ptr_array_new_with_free_func((GDestroyNotify)code_file_free);
    code->tables = g_new(CodeTables, 1);
    *code->tables = (CodeTables){
        .strings = g_string_chunk_new(4096),
        .functions = g_ptr_array_new_with_free_func(free_function),
        .by_name = g_hash_table_new(g_str_hash, g_str_equal),
        .links = g_hash_table_new_full(hash_link, links_are_equal, g_free, NULL),
    };
    return code;
}

void code_free(Code *code)
{
    if (!code)
        return;
    g_hash_table_unref(code->tables->links);
    g_hash_table_unref(code->tables->by_name);
    g_ptr_array_unref(code->tables->functions);
    g_string_chunk_free(code->tables->strings);
    g_free(code->tables);
    g_ptr_array_unref(code->files);
    graph_free(code->graph);
    g_free(code);
}

const char *code_string(Code *code, const char *text)
{
    return g_string_chunk_insert_const(code->tables->strings, text);
}

// What all spellings of a function have in common: "walk" of "walk.part.0", "walk [clone .cold]"
// and "walk(int)". A stub such as "walk@plt" is another function.
static char *plain_name(const char *name)
{
    char *plain = g_strndup(name, *name ? 1 + strcspn(name + 1, ".([") : 0);
    char *hash = g_strrstr(g_strchomp(plain), "::h");
    if (hash && strlen(hash) == strlen("::h") + RUST_HASH_DIGITS)
        *hash = '\0';
    return plain;
}

// NULL unless this is the symbol of a function in Rust.
static char *rust_path_of(const Code *code, const char *symbol)
{
    return code->is_rust ? rust_name_of_symbol(symbol) : NULL;
}

static char *key_of(const Code *code, const char *symbol)
{
    g_autofree char *path = rust_path_of(code, symbol);
    char *key = path ? rust_name_key(path) : NULL;
    return key ? key : plain_name(symbol);
}

// A path may be of Rust or of C++.
CodeFunction *code_find(const Code *code, const char *name)
{
    g_autofree char *of_rust = code->is_rust ? rust_name_key(name) : NULL;
    g_autofree char *plain = plain_name(name);
    CodeFunction *found = of_rust ? g_hash_table_lookup(code->tables->by_name, of_rust) : NULL;
    return found ? found : g_hash_table_lookup(code->tables->by_name, plain);
}

void code_alias(Code *code, CodeFunction *function, const char *name)
{
    g_autofree char *key = key_of(code, name);
    CodeFunction *other = g_hash_table_lookup(code->tables->by_name, key);
    if (!other) {
        g_hash_table_insert(code->tables->by_name, (char *)code_string(code, key), function);
    } else if (other != function) {
        other->traits |= CODE_OPAQUE;
        function->traits |= CODE_OPAQUE;
    }
}

CodeFunction *code_define(Code *code, const char *name)
{
    CodeFunction *function = code_find(code, name);
    if (function)
        return function;
    g_autofree char *plain = plain_name(name), *path = rust_path_of(code, name);
    function = g_new(CodeFunction, 1);
    *function = (CodeFunction){.name = code_string(code, path ? path : plain),
                               .links = g_ptr_array_new(),
                               .is_rust = path != NULL};
    g_ptr_array_add(code->tables->functions, function);
    code_alias(code, function, name);
    return function;
}

void code_link(Code *code, CodeFunction *from, CodeLink link)
{
    StoredLink wanted = {link, from};
    if (g_hash_table_contains(code->tables->links, &wanted))
        return;
    StoredLink *stored = g_memdup2(&wanted, sizeof wanted);
    g_hash_table_add(code->tables->links, stored);
    g_ptr_array_add(from->links, &stored->link);
    if (link.kind == LINK_LOOP)
        from->traits |= CODE_LINGERS;
}

// A callee that jumps on leaves the stack, so its target comes straight after the caller. New
// links join the end of the list, and are followed in their turn.
static void follow_jumps(Code *code, CodeFunction *function)
{
    for (guint i = 0; i < function->links->len; i++) {
        const CodeLink *call = function->links->pdata[i];
        for (guint j = 0; call->kind == LINK_CALL && j < call->to->links->len; j++) {
            const CodeLink *jump = call->to->links->pdata[j];
            if (jump->is_jump)
                code_link(code, function,
                          (CodeLink){jump->kind, call->is_jump, jump->to, call->place});
        }
    }
}

void code_finish(Code *code)
{
    GPtrArray *functions = code->tables->functions;
    for (guint i = 0; i < functions->len; i++)
        follow_jumps(code, functions->pdata[i]);
    for (guint i = 0; i < functions->len; i++) {
        const CodeFunction *function = functions->pdata[i];
        for (guint j = 0; j < function->links->len; j++) {
            const CodeLink *link = function->links->pdata[j];
            if (link->is_jump && link->to)
                ((CodeFunction *)link->to)->traits |=
                    function->traits & CODE_ENTERED_FROM_ELSEWHERE;
        }
    }
}

const GPtrArray *code_functions(const Code *code)
{
    return code->tables->functions;
}

bool code_link_leads_to(const CodeLink *link, const CodeFunction *callee)
{
    switch (link->kind) {
    case LINK_CALL:
    case LINK_INLINE:
        return link->to == callee;
    case LINK_OUTSIDE:
        // The PLT may lead to an ifunc's choice, and a library may jump to a callback.
        return callee->traits & (CODE_POINTED_TO | CODE_IMPORTED);
    case LINK_INDIRECT:
        return callee->traits & (CODE_POINTED_TO | CODE_GLOBAL);
    default:
        return false;
    }
}

bool code_can_call(const CodeFunction *caller, const CodeFunction *callee)
{
    for (guint i = 0; i < caller->links->len; i++)
        if (code_link_leads_to(caller->links->pdata[i], callee))
            return true;
    return false;
}

bool code_calls_anything(const CodeFunction *function)
{
    for (guint i = 0; i < function->links->len; i++) {
        const CodeLink *link = function->links->pdata[i];
        if (link->kind != LINK_LEAF && link->kind != LINK_LOOP)
            return true;
    }
    return false;
}
