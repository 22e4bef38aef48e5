#include "harness/model/spelling.h"

#include "harness/model/glob.h"

#include <string.h>

#define HEX_DIGITS "0123456789abcdef"
#define RUST_HASH_DIGITS 16

enum {
    RULE_CXX = 1 << 0,
    RULE_RUST = 1 << 1,
    RULE_JVM = 1 << 2,
    RULE_V8 = 1 << 3,
    RULE_CPYTHON = 1 << 4,
};
const char *const spelling_rule_names[] = {"c++", "rust", "jvm", "v8", "cpython", NULL};

// What V8 and CPython put before a function's name in a perf map.
static const char *const tiers[] = {"JS:", "LazyCompile:", "Function:", "InterpretedFunction:"};
static const char python_trampoline[] = "py::";

bool spelling_is_decorated(Spellings spellings, const char *function)
{
    return spellings.pattern || strpbrk(function, "(/:[<");
}

// This and the next two return whether the text was of their kind.
static bool cut_by_pattern(const GRegex *pattern, GString *text)
{
    g_autoptr(GMatchInfo) match = NULL;
    int start, end;
    if (!g_regex_match(pattern, text->str, 0, &match) ||
        !g_match_info_fetch_pos(match, 1, &start, &end) || start < 0)
        return false;
    g_string_erase(g_string_truncate(text, end), 0, start);
    return true;
}

// "JS:*spin /app/main.js:3:14". Node 24 adds a ' to the mark of code that is for one closure.
static bool cut_v8_name(GString *text)
{
    for (size_t i = 0; i < G_N_ELEMENTS(tiers); i++) {
        size_t length = strlen(tiers[i]);
        if (!g_str_has_prefix(text->str, tiers[i]) || text->str[length] == ':')
            continue;
        g_string_erase(text, 0, (gssize)(length + strspn(text->str + length, "*~^+'")));
        bool is_accessor =
            g_str_has_prefix(text->str, "get ") || g_str_has_prefix(text->str, "set ");
        size_t start = is_accessor ? strlen("get ") : 0;
        g_string_truncate(text, start + strcspn(text->str + start, " "));
        return true;
    }
    return false;
}

// "py::spin:/app/main.py"
static bool cut_cpython_name(GString *text)
{
    if (!g_str_has_prefix(text->str, python_trampoline))
        return false;
    const char *colon = strchr(text->str + strlen(python_trampoline), ':');
    if (!colon || colon[1] == ':')
        return false;
    g_string_truncate(text, colon - text->str);
    g_string_erase(text, 0, strlen(python_trampoline));
    return true;
}

// "::h5f3a9c0d71e2b846" in the legacy mangling, and "[5f3a9c0d71e2b846]" after a crate in v0.
static void cut_rust_hashes(GString *text)
{
    const char *hash = g_strrstr(text->str, "::h");
    if (hash && strlen(hash) == strlen("::h") + RUST_HASH_DIGITS &&
        strspn(hash + strlen("::h"), HEX_DIGITS) == RUST_HASH_DIGITS)
        g_string_truncate(text, hash - text->str);
    gsize kept = 0;
    for (gsize i = 0; i < text->len; i++) {
        size_t digits = text->str[i] == '[' ? strspn(text->str + i + 1, HEX_DIGITS) : 0;
        if (digits >= RUST_HASH_DIGITS / 2 && g_str_has_prefix(text->str + i + 1 + digits, "]::"))
            i += digits + 1;
        else
            text->str[kept++] = text->str[i];
    }
    g_string_truncate(text, kept);
}

// What may follow the parameters: C++'s qualifiers, or the JVM's code for the return type.
static bool may_follow_parameters(const char *rest)
{
    static const char *const words[] = {"", " const", " &", " &&", " const &", " volatile", NULL};
    const char *type = rest + strspn(rest, "[");
    return g_strv_contains(words, rest) || (*type && strchr("BCDFIJSVZ", *type) && !type[1]) ||
           (*type == 'L' && strchr(";|", type[strlen(type) - 1]));
}

static char *without_spaces(const char *start, const char *end)
{
    GString *text = g_string_new(NULL);
    for (; start < end; start++)
        if (*start != ' ')
            g_string_append_c(text, *start);
    return g_string_free(text, FALSE);
}

// A space before the bracket makes it a place, as in "spin (main.py:2)": that is cut off too.
static char *cut_parameters(GString *text)
{
    const char *close = strrchr(text->str, ')'), *open = close;
    if (!close || !may_follow_parameters(close + 1))
        return NULL;
    for (int depth = 1; depth > 0 && open > text->str;) {
        open--;
        depth += (*open == ')') - (*open == '(');
    }
    if (open == text->str || (open[1] == ')' && g_str_has_suffix(text->str, "operator()")))
        return NULL;
    bool is_place = open[-1] == ' ';
    char *parameters = is_place ? NULL : without_spaces(open, close + 1);
    g_string_truncate(text, open - text->str - is_place);
    return parameters;
}

static void cut_return_type(GString *text)
{
    gsize start = 0;
    int depth = 0;
    for (gsize i = 0; i < text->len && !g_str_has_prefix(text->str + i, "operator"); i++) {
        char c = text->str[i];
        depth += (strchr("(<[{", c) != NULL) - (strchr(")>]}", c) != NULL);
        start = c == ' ' && depth == 0 ? i + 1 : start;
    }
    g_string_erase(text, 0, (gssize)start);
}

// "Lcom/example/Main;::spin", as perf-map-agent writes it.
static void cut_class_descriptor(GString *text)
{
    const char *end = text->str[0] == 'L' ? strstr(text->str, ";::") : NULL;
    if (!end)
        return;
    gssize at = end - text->str;
    g_string_insert_c(g_string_erase(text, at, strlen(";::")), at, '.');
    g_string_erase(text, 0, 1);
}

Spelling spelling_of(Spellings spellings, const char *function)
{
    unsigned rules = ~spellings.unused_rules;
    GString *text = g_string_new(function);
    char *parameters = NULL;
    if (!(spellings.pattern && cut_by_pattern(spellings.pattern, text)) &&
        !(rules & RULE_V8 && cut_v8_name(text)) &&
        !(rules & RULE_CPYTHON && cut_cpython_name(text))) {
        if (rules & RULE_RUST)
            cut_rust_hashes(text);
        if (rules & (RULE_CXX | RULE_JVM))
            parameters = cut_parameters(text);
        // The name of a template's instance keeps its return type if the parameters are left out.
        if (parameters || (rules & RULE_CXX && g_str_has_suffix(text->str, ">")))
            cut_return_type(text);
        if (rules & RULE_JVM)
            cut_class_descriptor(text);
    }
    return (Spelling){g_strdelimit(g_string_free(text, FALSE), "/", '.'), parameters};
}

void spelling_clear(Spelling *spelling)
{
    g_free(spelling->name);
    g_free(spelling->parameters);
}

static bool matches(const char *glob, const char *text)
{
    return glob_matches(glob, text, strlen(text));
}

// A glob's letters stand for themselves, and no rule joins words or makes one up. So this rules
// most names out at little cost.
static bool has_first_word_of(const char *glob, const char *function)
{
    static const char letters[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_";
    const char *word = glob + strcspn(glob, letters);
    return memmem(function, strlen(function), word, strspn(word, letters)) != NULL;
}

bool spelling_matches(Spellings spellings, const Spelling *wanted, const char *function)
{
    bool is_decorated = spelling_is_decorated(spellings, function);
    if (is_decorated && !has_first_word_of(wanted->name, function))
        return false;
    g_auto(Spelling) seen = is_decorated ? spelling_of(spellings, function) : (Spelling){0};
    if (!matches(wanted->name, seen.name ? seen.name : function))
        return false;
    // "*(int)" is about the parameters, and must not match every name that has none.
    return !wanted->parameters || (seen.parameters ? matches(wanted->parameters, seen.parameters)
                                                   : !strpbrk(wanted->name, "*?"));
}
