#include "harness/hunt/write_program.h"

#include "harness/hunt/write_assembly.h"

// Of the 200 samples of a first round. The judge can pass a stack that has 51, all right.
static const double least_share = 0.29;

#define PUT(...) g_string_append_printf(out, __VA_ARGS__)

static void write_stripping(GString *out, Symbols symbols, const char *suffix)
{
    if (symbols == SYMBOLS_STRIPPED)
        PUT("// then: $OBJCOPY --strip-all \"$out%s\"\n", suffix);
    if (symbols == SYMBOLS_DEBUG_FILE)
        PUT("// then: $OBJCOPY --only-keep-debug \"$out%s\" \"$out%s+debug\"\n"
            "// then: $OBJCOPY --strip-all --add-gnu-debuglink=\"$out%s+debug\" \"$out%s\"\n",
            suffix, suffix, suffix, suffix);
}

static void write_directives(GString *out, const Plan *plan, const Palette *palette)
{
    const Binary *program = &plan->modules[MODULE_PROGRAM];
    bool exports = program->symbols != SYMBOLS_WHOLE;
    if (program->build)
        PUT("// built-as: %s\n", palette->builds[program->build].name);
    for (unsigned module = 1; module < MODULE_COUNT; module++) {
        const Binary *library = &plan->modules[module];
        const char *name = library_name(module);
        if (!plan_uses_module(plan, module))
            continue;
        exports = true;
        PUT("// part %s.so: -Wl,-soname,\"${out##*/}+%s.so\"\n", name, name);
        if (library->build)
            PUT("// built-as %s.so: %s\n", name, palette->builds[library->build].name);
        if (library->loading == LOADING_LINKED)
            PUT("// build: \"$out+%s.so\" -Wl,-rpath,'$ORIGIN'\n", name);
        g_autofree char *suffix = g_strdup_printf("+%s.so", name);
        write_stripping(out, library->symbols, suffix);
    }
    if (exports)
        PUT("// build: -rdynamic\n");
    if (plan_has_shape(plan, SHAPE_IN_STUB))
        PUT("// build: -Wl,-z,now\n");
    write_stripping(out, program->symbols, "");
}

// A function is written before its caller, so only assembly and what another module names need
// this.
static void write_declarations(GString *out, const Plan *plan)
{
    for (const Path *path = plan->paths; path < plan->paths + plan->path_count; path++)
        for (int i = 0; i < path->length; i++)
            if (path->steps[i].shape == SHAPE_ASSEMBLY ||
                path_module(path, i) != path_module(path, i - 1) ||
                (i > 0 && path->steps[i - 1].call == CALL_TRAP))
                PUT("FtStep %s;\n", step_name(path, i).text);
}

// The statement that calls the next step, or that spins.
static char *work_of(const Plan *plan, const Path *path, int index)
{
    static const char *const helpers[CALL_COUNT] = {[CALL_QSORT] = "ft_call_by_qsort",
                                                    [CALL_SIGNAL] = "ft_call_by_signal",
                                                    [CALL_SIGNAL_STACK] =
                                                        "ft_call_on_signal_stack"};
    const Step *step = &path->steps[index];
    if (step->shape == SHAPE_BRIEF_CALLS)
        return g_strdup_printf("while (--walk->turns) path%u_tiny(walk);", path->label);
    if (step->shape == SHAPE_IN_STUB)
        return g_strdup_printf("ft_spin_in_stub(walk, %d);", step->size % STUB_INSTRUCTIONS);
    // gcc gives a leaf a frame only if it uses the stack.
    if (path_ends_at(path, index))
        return g_strdup(
            step->shape == SHAPE_SHRINK_WRAPPED
                ? "while (--walk->turns) continue;"
                : "for (volatile char on_stack = 1; on_stack && --walk->turns;) continue;");
    StepName name = step_name(path, index + 1);
    const char *next = plan_enters_loaded(plan, path, index + 1) ? "walk->loaded" : name.text;
    switch (step->call) {
    case CALL_DIRECT:
        return g_strdup_printf("%s(walk);", next);
    case CALL_INDIRECT:
        return g_strdup_printf("(FtStep *volatile){%s}(walk);", next);
    case CALL_TAIL:
        return g_strdup_printf("FT_TAIL_CALL %s(walk);", next);
    case CALL_LAST:
        return g_strdup_printf("%s(walk);\n    __builtin_unreachable();", next);
    default:
        return g_strdup_printf("%s(%s, walk);", helpers[step->call], next);
    }
}

static void write_body(GString *out, const Step *step, const char *name, const char *work)
{
    unsigned size = 16U + step->size;
    if (step->shape == SHAPE_REALIGNED || step->shape == SHAPE_REALIGNED_ALLOCA)
        PUT("    _Alignas(%u) char aligned[64];\n    FT_KEEP(aligned);\n", 32U << step->size % 3);
    if (step->shape == SHAPE_ALLOCA || step->shape == SHAPE_REALIGNED_ALLOCA)
        PUT("    FT_KEEP(__builtin_alloca(%u + walk->frames));\n", size);
    if (step->shape == SHAPE_LARGE)
        PUT("    char large[%u];\n    FT_KEEP(large);\n", size * 256);

    if (step->shape == SHAPE_RECURSIVE || step->shape == SHAPE_DEEP)
        PUT("    static unsigned depth;\n    if (++depth %% %u)\n        %s(walk);\n"
            "    else\n        %s\n",
            step_depth(step), name, work);
    else if (step->shape == SHAPE_SHRINK_WRAPPED)
        PUT("    if (walk->turns) {\n        %s\n    } else {\n        char unused[%u];\n"
            "        ft_walk((FtWalk *)unused);\n    }\n",
            work, size);
    else if (step->shape == SHAPE_COLD)
        PUT("    if (walk->turns) {\n        ft_cold();\n        %s\n    }\n", work);
    else
        PUT("    %s\n", work);
}

static void write_function(GString *out, const Plan *plan, const Path *path, int index)
{
    const Step *step = &path->steps[index];
    StepName name = step_name(path, index);
    if (step->shape == SHAPE_BRIEF_CALLS)
        PUT("FT_FRAME void path%u_tiny(FtWalk *walk)\n{\n    FT_KEEP(&walk);\n}\n\n", path->label);
    const char *kind = step->shape == SHAPE_INLINED ? "FT_INLINED"
                       : step->call == CALL_TAIL    ? "FT_TAIL_FRAME"
                                                    : "FT_FRAME";
    PUT("%s%s void %s(FtWalk *walk)\n{\n    FT_ENTER(walk);\n", step->is_static ? "static " : "",
        kind, name.text);
    g_autofree char *work = work_of(plan, path, index);
    PUT("%s", step->idles & IDLE_BEFORE ? "    ft_idle();\n" : "");
    write_body(out, step, name.text, work);
    PUT("%s", step->idles & IDLE_AFTER ? "    ft_idle();\n" : "");
    if (path_ends_at(path, index) && path_find_call(path, CALL_LAST) >= 0)
        PUT("    ft_leave(walk);\n");
    PUT("}\n");
}

static void write_steps(GString *out, const Plan *plan, unsigned module)
{
    for (const Path *path = plan->paths; path < plan->paths + plan->path_count; path++) {
        for (int i = path->length - 1; i >= 0; i--) {
            if (path_module(path, i) != module)
                continue;
            PUT("\n");
            (path->steps[i].shape == SHAPE_ASSEMBLY ? write_assembly : write_function)(out, plan,
                                                                                       path, i);
        }
    }
}

// The changes of return address that FT_ENTER sees.
static unsigned count_frames(const Path *path)
{
    unsigned count = 0;
    for (const Step *step = path->steps; step < path->steps + path->length; step++)
        if (step->shape != SHAPE_ASSEMBLY && step->shape != SHAPE_INLINED &&
            step->call != CALL_TAIL)
            count += MIN(step_depth(step), 2);
    return count;
}

static void write_starter(GString *out, const Plan *plan, const Path *path)
{
    static const char *const openers[LOADING_COUNT] = {
        [LOADING_REWRITTEN] = "ft_dlopen_rewritten", [LOADING_REPLACED] = "ft_dlopen_replaced"};
    Loading loading = plan->modules[path->library].loading;
    PUT("\nFT_FRAME void start_path%u(void *unused)\n{\n    (void)unused;\n", path->label);
    if (loading != LOADING_LINKED)
        PUT("    void *library = %s(ft_part(\"%s.so\"));\n"
            "    ft_warm_up(\"work\", ft_dlsym(library, \"warm_library\"));\n",
            openers[loading] ? openers[loading] : "ft_dlopen", library_name(path->library));
    PUT("    FtWalk walk = {.share = %.2f, .frames = %u", MAX(1.0 / plan->path_count, least_share),
        count_frames(path));
    for (int i = 0; i < path->length; i++) {
        StepName name = step_name(path, i);
        if (plan_overlays(plan, path, i))
            PUT(", .%s = ft_overlay(library, \"%s\"), .after_overlay = %s", i ? "loaded" : "first",
                name.text, step_name(path, i + 1).text);
        else if (plan_enters_loaded(plan, path, i))
            PUT(", .%s = ft_dlsym(library, \"%s\")", i ? "loaded" : "first", name.text);
        else if (i == 0 || path->steps[i - 1].call == CALL_TRAP)
            PUT(", .%s = %s", i ? "trapped" : "first", name.text);
    }
    PUT("};\n    ft_walk(&walk);\n%s}\n", loading == LOADING_BRIEFLY || loading == LOADING_REWRITTEN
                                              ? "    dlclose(library);\n"
                                              : "");
}

static void write_event(GString *out, Event event, unsigned label)
{
    if (event == EVENT_NONE)
        PUT("    start_path%u(NULL);\n", label);
    else if (event == EVENT_THREAD)
        PUT("    ft_thread(start_path%u, NULL);\n    ft_wait();\n", label);
    else if (event == EVENT_FORK)
        PUT("    if (ft_fork(\"child\") == 0)\n        start_path%u(NULL), ft_finish();\n"
            "    ft_wait();\n",
            label);
    else if (event == EVENT_EXEC)
        PUT("    if (ft_fork(\"child\") == 0)\n        ft_exec(ft_program(), \"exec%u\");\n"
            "    ft_wait();\n",
            label);
}

// One path runs at a time, so that a timer for the whole process is enough.
static void write_main(GString *out, const Plan *plan)
{
    const Path *end = plan->paths + plan->path_count, *orphan = NULL;
    PUT("\nint main(int argc, char **argv)\n{\n    ft_start(argc, argv);\n");
    for (const Path *path = plan->paths; path < end; path++)
        if (path->event == EVENT_EXEC)
            PUT("    if (ft_is(\"exec%u\"))\n        start_path%u(NULL), ft_finish();\n",
                path->label, path->label);
    PUT("    ft_gate();\n");
    for (const Path *path = plan->paths; path < end; path++) {
        write_event(out, path->event, path->label);
        orphan = path->event == EVENT_LEADER_EXIT ? path : orphan;
    }
    if (orphan)
        PUT("    ft_outlive_leader(start_path%u);\n}\n", orphan->label);
    else
        PUT("    ft_finish();\n}\n");
}

// Returns whether there are any.
static bool write_libraries(GString *out, const Plan *plan)
{
    bool is_first = true;
    for (unsigned module = 1; module < MODULE_COUNT; module++) {
        if (!plan_uses_module(plan, module))
            continue;
        PUT("\n#%s defined(PART_%c)", is_first ? "if" : "elif",
            g_ascii_toupper(*library_name(module)));
        is_first = false;
        write_steps(out, plan, module);
        if (plan->modules[module].loading != LOADING_LINKED)
            PUT("\nvoid warm_library(unsigned long rounds) { FT_SPIN(rounds); }\n");
    }
    return !is_first;
}

char *write_program(const Plan *plan, const Palette *palette)
{
    GString *out = g_string_new(NULL);
    if (plan_has_shape(plan, SHAPE_ASSEMBLY) || plan_has_shape(plan, SHAPE_IN_STUB))
        PUT("// processor: x86_64\n");
    write_directives(out, plan, palette);
    PUT("#include <flametest/walk.h>\n");
    write_declarations(out, plan);
    bool has_libraries = write_libraries(out, plan);
    if (has_libraries)
        PUT("#else\n#include <dlfcn.h>\n");
    write_steps(out, plan, MODULE_PROGRAM);
    for (unsigned i = 0; i < plan->path_count; i++)
        write_starter(out, plan, &plan->paths[i]);
    write_main(out, plan);
    if (has_libraries)
        PUT("#endif\n");
    return g_string_free(out, FALSE);
}
