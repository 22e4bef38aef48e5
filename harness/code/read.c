#include "harness/code/read.h"

#include "harness/code/decode.h"
#include "harness/code/file.h"
#include "harness/code/graph_file.h"
#include "harness/code/heat.h"
#include "harness/code/links.h"
#include "harness/code/rust.h"
#include "harness/code/source.h"

#include <libiberty/demangle.h>
#include <stdlib.h>
#include <string.h>

// What the compiler and the C library put into every file.
static const char *const start_up_code[] = {
    "_start",
    "_start_c",
    "_init",
    "_fini",
    "frame_dummy",
    "register_tm_clones",
    "deregister_tm_clones",
    "__do_global_dtors_aux",
    "__libc_csu_init",
    "call_weak_fn",
    "__morestack", // calls whatever called it
    NULL,
};

static const char *const signal_setters[] = {
    "sigaction", "__sigaction", "signal", "__sysv_signal", "bsd_signal", "sigset", NULL,
};

static void add_names(Code *code, CodeFunction *function, const char *symbol)
{
    code_alias(code, function, symbol);
    if (function->is_rust)
        return;
    g_autofree char *bare = g_strndup(symbol, strcspn(symbol, "."));
    char *plain = rust_demangle(bare, DMGL_NO_OPTS);
    plain = plain ? plain : cplus_demangle_v3(bare, DMGL_ANSI);
    if (plain)
        code_alias(code, function, plain);
    free(plain);
}

// In a static program only DWARF tells the workload's functions from the C library's.
static bool is_own(const Image *image, const ImageSymbol *symbol, ScopeUnit unit)
{
    return !image->is_stripped && !unit.is_shipped && (unit.is_described || !image->is_static) &&
           !g_strv_contains(start_up_code, symbol->name) &&
           image_code(image, symbol->address, symbol->address + symbol->size);
}

static bool has_rules(Dwarf_CFI *cfi, uint64_t address)
{
    Dwarf_Frame *rules = NULL;
    bool found = dwarf_cfi_addrframe(cfi, address, &rules) == 0;
    free(rules);
    return found;
}

static void add_routines(Code *code, const Image *image, const Scopes *scopes)
{
    Dwarf_CFI *cfi = image->has_cfi_index ? dwarf_getcfi_elf(image->elf) : NULL;
    Routine *routine = NULL;
    for (guint i = 0; i < image->symbols->len; i++) {
        const ImageSymbol *symbol = &g_array_index(image->symbols, ImageSymbol, i);
        ScopeUnit unit = scopes_unit(scopes, symbol->address);
        if (!routine || routine->start != symbol->address) {
            routine = g_new(Routine, 1);
            *routine = (Routine){
                .name = symbol->name,
                .start = symbol->address,
                .end = symbol->address + symbol->size,
                .function = is_own(image, symbol, unit) ? code_define(code, symbol->name) : NULL,
                .instructions = g_array_new(FALSE, FALSE, sizeof(Instruction)),
                .in_library = unit.in_library,
            };
            g_ptr_array_add(image->routines, routine);
        }
        if (!routine->function)
            continue;
        add_names(code, routine->function, symbol->name);
        routine->function->traits |= CODE_REAL | (symbol->is_global ? CODE_GLOBAL : 0);
        if (unit.is_assembly || !has_rules(cfi, routine->start))
            routine->function->traits |= CODE_IRREGULAR;
        if (unit.is_split)
            routine->function->traits |= CODE_OPAQUE;
    }
    dwarf_cfi_end(cfi);
}

// A name is opaque if it also belongs to code that was not read. That includes a header's inline
// wrapper around the library function of the same name.
static void note_other_names(Code *code, const Image *image)
{
    for (guint i = 0; i < image->symbols->len; i++) {
        const ImageSymbol *symbol = &g_array_index(image->symbols, ImageSymbol, i);
        const Routine *routine = image_routine_at(image, symbol->address);
        CodeFunction *function = code_find(code, symbol->name);
        if (function && !(routine && routine->function))
            function->traits |= CODE_OPAQUE;
    }
    for (guint i = 0; i < image->imports->len; i++) {
        CodeFunction *function = code_find(code, image->imports->pdata[i]);
        if (function)
            function->traits |= function->traits & CODE_GLOBAL ? CODE_IMPORTED : CODE_OPAQUE;
        code->handles_signals |= g_strv_contains(signal_setters, image->imports->pdata[i]);
    }
}

// A shared library calls its own exported functions through the PLT, as it does those of others.
static void note_exports(const Image *library)
{
    for (guint i = 0; i < library->routines->len; i++) {
        CodeFunction *function = ((const Routine *)library->routines->pdata[i])->function;
        if (function && (function->traits & CODE_GLOBAL))
            function->traits |= CODE_IMPORTED;
    }
}

// A static C library has the functions that set a handler whether or not the workload calls them.
static bool sets_a_handler(const Image *image, const Routine *routine)
{
    for (guint i = 0; i < routine->instructions->len; i++) {
        const Routine *callee = image_routine_at(image, routine_instruction(routine, i)->target);
        if (callee && !callee->function && strstr(callee->name, "sig"))
            return true;
    }
    return false;
}

static bool has_symbol(const Image *image, const char *name)
{
    for (guint i = 0; i < image->symbols->len; i++)
        if (g_str_equal(g_array_index(image->symbols, ImageSymbol, i).name, name))
            return true;
    return false;
}

// glibc 2.34 put __libc_start_call_main between __libc_start_main and main. musl has no CFI.
static unsigned count_start_up_frames(const Image *image)
{
    if (image_has_dynamic_string(image, "GLIBC_2.34") ||
        has_symbol(image, "__libc_start_call_main"))
        return 3;
    return image_has_dynamic_string(image, "GLIBC_") || has_symbol(image, "__libc_setup_tls") ? 2
                                                                                              : 0;
}

static void read_image(Code *code, const Image *image, Scopes *scopes, GPtrArray *own_routines)
{
    add_routines(code, image, scopes);
    decode_routines(image);
    image_note_data_pointers(image);
    scopes_read(scopes);
    for (guint i = 0; i < image->routines->len; i++) {
        Routine *routine = image->routines->pdata[i];
        if (routine->function)
            g_ptr_array_add(own_routines, routine);
        code->handles_signals |= sets_a_handler(image, routine);
    }
}

Code *code_read(const char *const *paths, GError **error)
{
    g_autoptr(Code) code = code_new();
    g_autoptr(GPtrArray) images = g_ptr_array_new_with_free_func((GDestroyNotify)image_close);
    g_autoptr(GPtrArray) scopes = g_ptr_array_new_with_free_func((GDestroyNotify)scopes_free);
    g_autoptr(GPtrArray) routines = g_ptr_array_new();
    for (guint i = 0; paths[i]; i++) {
        Image *image = image_open(paths[i], error);
        if (!image)
            return NULL;
        g_ptr_array_add(images, image);
        if (i == 0 && !image->machine) {
            error_input(error, "%s is no ELF program", paths[0]);
            return NULL;
        }
        code->is_rust |= i == 0 && rust_is_language_of(image);
        if (image->machine)
            g_ptr_array_add(code->files, file_of_image(image, paths[i]));
        g_ptr_array_add(scopes, scopes_new(code, image));
        read_image(code, image, scopes->pdata[i], routines);
        if (i == 0 && image->has_cfi_index)
            code->fewest_start_up_frames = count_start_up_frames(image);
    }
    if (code->is_rust)
        rust_note_traits(code);
    heat_find(routines);
    for (guint i = 0; i < images->len; i++) {
        const Image *image = images->pdata[i];
        note_other_names(code, image);
        if (g_str_has_suffix(paths[i], ".so"))
            note_exports(image);
        for (guint j = 0; j < image->routines->len; j++)
            if (((const Routine *)image->routines->pdata[j])->function)
                links_add(code, scopes->pdata[i], image->routines->pdata[j]);
    }
    code_finish(code);
    return g_steal_pointer(&code);
}

// Rust's standard library sets a handler in every program, which runs only if the stack overflows.
// It offers no way to set another, so a workload that does must name a function of the C library.
static bool source_may_set_a_handler(const Expectation *expectation)
{
    g_autofree char *path = source_path_of(expectation->path);
    g_autoptr(Source) source = path ? source_read(path, NULL) : NULL;
    if (!source)
        return true;
    g_autoptr(GHashTable) words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    source_add_words(source, words);
    for (const char *const *setter = signal_setters; *setter; setter++)
        if (g_hash_table_contains(words, *setter))
            return true;
    return false;
}

static Code *disassemble(const Expectation *expectation, const char *const *paths, GError **error)
{
    Code *code = code_read(paths, error);
    if (code && code->is_rust)
        code->handles_signals &= source_may_set_a_handler(expectation);
    return code;
}

Code *code_read_for(const Expectation *expectation, const char *const *paths, GError **error)
{
    if (!expectation->language || expectation->language->is_disassembled)
        return disassemble(expectation, paths, error);
    g_autoptr(Code) code = code_new();
    code->is_unread = true;
    code->spellings = expectation->runtime->spellings;
    for (guint i = 0; paths[i]; i++) {
        g_autoptr(Image) image = image_open(paths[i], NULL);
        if (image && image->machine)
            g_ptr_array_add(code->files, file_of_image(image, paths[i]));
    }
    code_finish(code);
    g_autofree char *calls = g_strconcat(paths[0], CODE_GRAPH_SUFFIX, NULL);
    if (g_file_test(calls, G_FILE_TEST_EXISTS) && !(code->graph = graph_file_read(calls, error)))
        return NULL;
    return g_steal_pointer(&code);
}

bool code_is_of_another_build(const char *program, const Profile *profile)
{
    g_autoptr(Image) image = image_open(program, NULL);
    g_autofree char *own_id = image ? image_build_id(image) : NULL;
    g_autofree char *name = g_path_get_basename(program);
    g_autofree char *suffix = g_strconcat("/", name, NULL);
    const Module *last = NULL;
    bool has_other_id = false;
    for (guint i = 0; own_id && i < profile->stacks->len; i++) {
        const Stack *stack = profile->stacks->pdata[i];
        for (uint32_t j = 0; j < stack->depth; j++) {
            const Module *module = stack->frames[j]->module;
            if (module && module != last && module->build_id && module->path &&
                g_str_has_suffix(module->path, suffix)) {
                size_t digits = MIN(strlen(module->build_id), strlen(own_id));
                if (g_ascii_strncasecmp(module->build_id, own_id, digits) == 0)
                    return false;
                has_other_id = true;
            }
            last = module;
        }
    }
    return has_other_id;
}
