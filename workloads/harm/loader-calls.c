// dlopen and dlsym look at who calls them: its RUNPATH, its $ORIGIN, its place in the search order.
// A profiler that wraps them becomes the caller. And dlerror holds one message for each thread,
// which any call of the loader's by the profiler replaces or clears.
// build: -Wl,--enable-new-dtags,-rpath,'$ORIGIN'
// part plugin.so:
#include <flametest/workload.h>

#include <dlfcn.h>

#ifdef PART_LIBRARY

// No later library has this name, so only a search that starts at another caller finds it.
bool finds_itself_next(void)
{
    return dlsym(RTLD_NEXT, "finds_itself_next") != NULL;
}

#else

#include <stdio.h>

FT_SPINNER(spin_with_error_pending)

static bool can_load(const char *name)
{
    void *library = dlopen(name, RTLD_NOW);
    return library && dlclose(library) == 0;
}

static void load_in_each_way(const char *path)
{
    const char *name = strrchr(path, '/') + 1;
    char from_origin[256];
    snprintf(from_origin, sizeof from_origin, "$ORIGIN/%s", name);
    ft_fact("libraries_not_found", !can_load(from_origin));
    ft_fact("libraries_not_found", !can_load(name));

    dlerror();
    void *plugin = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    FT_PROVE(plugin, "%s", dlerror());
    ft_fact("errors_invented", dlerror() != NULL);
    bool (*finds_itself_next)(void) = (bool (*)(void))ft_dlsym(plugin, "finds_itself_next");
    ft_fact("wrong_next_symbols", finds_itself_next());
}

static void *do_nothing(void *unused)
{
    return unused;
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    load_in_each_way(ft_part("plugin.so"));

    FT_PROVE(!dlopen("/no/such/plugin.so", RTLD_NOW), "a library that does not exist was loaded");
    ft_thread_run(do_nothing, NULL);
    FT_PHASE ("ordinary", rounds)
        spin_with_error_pending(rounds);
    const char *error = dlerror();
    ft_fact("errors_lost", !error || !strstr(error, "/no/such/plugin.so"));
    ft_finish();
}

#endif
