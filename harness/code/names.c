#include "harness/code/names.h"

#include "harness/code/image.h"
#include "harness/code/references.h"
#include "harness/code/source.h"
#include "harness/model/glob.h"
#include "lib/text.h"

#include <dlfcn.h>
#include <string.h>

#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"

typedef struct {
    const Expectation *expectation;
    const Code *code;
    const char *const *paths;
    const Profile *profile;
    GHashTable *known; // a set of names, which grows as far as it has to
} Search;

static void add_name(Search *search, const char *name)
{
    if (name && !g_hash_table_contains(search->known, name))
        g_hash_table_add(search->known, g_strndup(name, strcspn(name, "@")));
}

static void add_strings(Search *search, const GPtrArray *strings)
{
    for (guint i = 0; i < strings->len; i++)
        add_name(search, strings->pdata[i]);
}

// Also the names of the libraries that it needs. Returns its build id, or NULL. Free it.
static char *add_file(Search *search, const char *path)
{
    g_autoptr(Image) image = image_open(path, NULL);
    if (!image)
        return NULL;
    for (guint i = 0; i < image->symbols->len; i++)
        add_name(search, g_array_index(image->symbols, ImageSymbol, i).name);
    add_strings(search, image->imports);
    add_strings(search, image->needed);
    return image_build_id(image);
}

static void add_own_names(Search *search)
{
    const GPtrArray *functions = code_functions(search->code);
    for (guint i = 0; i < functions->len; i++)
        add_name(search, ((const CodeFunction *)functions->pdata[i])->name);
    for (const char *const *path = search->paths; *path && !search->code->is_unread; path++)
        g_free(add_file(search, *path));
}

// For a function that was stripped or is another processor's, and for what dlsym and a JIT name.
static void add_words_of_source(Search *search)
{
    g_autofree char *path = source_path_of(search->expectation->path);
    g_autoptr(Source) source = path ? source_read(path, NULL) : NULL;
    if (source)
        source_add_words(source, search->known);
}

static void add_names_in_profile(Search *search)
{
    for (guint i = 0; search->profile && i < search->profile->stacks->len; i++) {
        const Stack *stack = search->profile->stacks->pdata[i];
        for (uint32_t j = 0; j < stack->depth; j++)
            add_name(search, stack->frames[j]->function);
    }
}

// The system's libraries lie beside our own C library. Their private names are in debug files.
static void add_names_of_libraries(Search *search)
{
    Dl_info libc;
    if (!dladdr(dlsym(RTLD_DEFAULT, "gnu_get_libc_version"), &libc))
        return;
    add_name(search, "libc.so.6");
    g_autofree char *folder = g_path_get_dirname(libc.dli_fname);
    g_autofree char **names = (char **)g_hash_table_get_keys_as_array(search->known, NULL);
    g_auto(GStrv) copies = g_strdupv(names);
    for (char **name = copies; *name; name++) {
        if (!strstr(*name, ".so"))
            continue;
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        g_autofree char *id = add_file(search, path);
        g_autofree char *debug_path =
            id ? g_strdup_printf("/usr/lib/debug/.build-id/%.2s/%s.debug", id, id + 2) : NULL;
        if (debug_path)
            g_free(add_file(search, debug_path));
    }
}

// Its code is not read, but a compiled language has symbols all the same.
static void add_names_of_unread_files(Search *search)
{
    for (const char *const *path = search->paths; *path && search->code->is_unread; path++)
        g_free(add_file(search, *path));
}

// The cheapest come first.
static void (*const widenings[])(Search *search) = {
    add_own_names,          add_words_of_source,  add_names_of_unread_files,
    add_names_of_libraries, add_names_in_profile,
};

// A name that ends in % is the start of those that a format string makes.
static gboolean fits(gpointer name, gpointer value G_GNUC_UNUSED, gpointer glob)
{
    size_t length = strlen(name);
    if (length > 1 && ((const char *)name)[length - 1] == '%')
        return strncmp(name, glob, length - 1) == 0;
    return glob_matches(glob, name, length);
}

// What some known name must match. Profilers spell "ns::f<int>(long)" in many ways, so of such a
// name only the longest word counts; of "Main.spin" in a source, the last.
static char *glob_to_find(const char *function, const Code *code)
{
    const char *dot = code->is_unread ? strrchr(function, '.') : NULL;
    function = dot && dot[1] ? dot + 1 : function;
    if (!function[strspn(function, NAME_CHARACTERS "*?")])
        return g_strdup(function);
    const char *longest = function;
    size_t most = 0;
    for (const char *at = function; *at; at++) {
        size_t length = strspn(at, NAME_CHARACTERS);
        longest = length > most ? at : longest;
        most = MAX(most, length);
    }
    return g_strdup_printf("*%.*s*", (int)most, longest);
}

// A symbol of Go's has its package before it, as the pattern has.
static bool is_known(const Search *search, const Element *element, char *glob)
{
    return g_hash_table_find(search->known, fits, glob) ||
           g_hash_table_find(search->known, fits, element->function);
}

// Names that start with _ are the C library's and the compiler's, and vary with their versions.
static bool is_in_doubt(const Element *element, const Code *code)
{
    return element->function && !element->kernel && !element->module &&
           element->function[0] != '_' && !code_find(code, element->function);
}

static const char **list_own_names(const Search *search)
{
    if (search->code->is_unread)
        return (const char **)g_hash_table_get_keys_as_array(search->known, NULL);
    const GPtrArray *functions = code_functions(search->code);
    const char **names = g_new0(const char *, functions->len + 1);
    for (guint i = 0; i < functions->len; i++)
        names[i] = ((const CodeFunction *)functions->pdata[i])->name;
    return names;
}

// Whether some check can pass only if a sample has this function.
static bool is_demanded(const Element *element, const Expectation *expectation)
{
    g_autoptr(GPtrArray) elements = g_ptr_array_new();
    for (guint i = 0; i < expectation->checks->len; i++) {
        const Check *check = expectation->checks->pdata[i];
        pattern_list_elements(check->of, elements);
        if (check->form == FORM_PHASE || check->share > 0)
            pattern_list_elements(check->stack, elements);
    }
    for (guint i = 0; i < elements->len; i++)
        if (g_strcmp0(((const Element *)elements->pdata[i])->function, element->function) == 0)
            return true;
    return false;
}

// A function that a check demands may be one that only a profiler can name. That the profile lacks
// it is then the profiler's failure, and no sign of a mistake in the expectation.
static bool accept_unknown(const Search *search, const Element *element, GError **error)
{
    g_autofree const char **names = list_own_names(search);
    const char *nearest = text_nearest(element->function, names);
    if (is_demanded(element, search->expectation) &&
        !(nearest && text_is_typo_of(element->function, nearest)))
        return true;
    return error_at_line(error, search->expectation->path, element->written_at,
                         "the workload has no function '%s'; did you mean '%s'? For one from "
                         "elsewhere, write %s@MODULE or %s@kernel",
                         element->function, nearest, element->function, element->function);
}

bool names_confirm(const Expectation *expectation, const Code *code, const char *const *paths,
                   const Profile *profile, GError **error)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Search search = {expectation, code, paths, profile, known};
    g_autoptr(GPtrArray) elements = references_of(expectation);
    size_t widened = 0;
    // Of a workload that is stripped whole, nothing is known.
    bool has_names = code_functions(code)->len > 0 || code->is_unread;
    for (guint i = 0; has_names && i < elements->len; i++) {
        const Element *element = elements->pdata[i];
        if (!is_in_doubt(element, code))
            continue;
        g_autofree char *glob = glob_to_find(element->function, code);
        while (!is_known(&search, element, glob) && widened < G_N_ELEMENTS(widenings))
            widenings[widened++](&search);
        if (!is_known(&search, element, glob) && !accept_unknown(&search, element, error))
            return false;
    }
    return true;
}
