// Hundreds of libraries are loaded in turn, as plug-ins are: each is a new file, works for a
// millisecond and is unloaded. A profiler that keeps the descriptor, the symbols or the unwind
// table of each grows without end.
// part plugin.so: -DPLUGIN -Wl,--build-id=none
#include "churn.h"

#ifdef PLUGIN
// 500 symbols and 3,000 unwind entries, as in a real library that was stripped.
__asm__(".pushsection .text\n"
        ".macro unused_functions\n"
        ".type plugin_unused_\\@, %function\n"
        "plugin_unused_\\@:\n"
        ".rept 6\n"
        ".cfi_startproc\n"
        "nop\n"
        ".cfi_endproc\n"
        ".endr\n"
        ".size plugin_unused_\\@, . - plugin_unused_\\@\n"
        ".endm\n"
        ".rept 500\n"
        "unused_functions\n"
        ".endr\n"
        ".popsection");

FT_FRAME void plugin_spin(unsigned long rounds)
{
    FT_SPIN(rounds);
}
#else
#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

enum {
    LIBRARIES = 540
};

FT_SPINNER(spin_after_churn)

static const char *path_of(const char *prefix, int number)
{
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%s-%d.so", prefix, number);
    return path;
}

static FT_FRAME void use_plugin(const char *path)
{
    void *plugin = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!plugin)
        ft_skip("%s: is its file system mounted noexec?", dlerror());
    void (*spin)(unsigned long) = ft_dlsym(plugin, "plugin_spin");
    FT_PHASE_SHARE ("plugins", lifetime_share(), rounds)
        spin(rounds);
    FT_PROVE(dlclose(plugin) == 0, "%s", dlerror());
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    const char *original = ft_part("plugin.so"), *prefix = ft_scratch("plugin");
    ft_gate();
    int stretch = churn_stretch(LIBRARIES);
    for (int done = 1; done <= STRETCHES * stretch; done++) {
        use_plugin(ft_copy(original, path_of(prefix, done)));
        if (done % stretch != 0)
            continue;
        ft_checkpoint(done);
        // The profiler has caught up. One that reads files only at the end is spared hundreds.
        for (int number = done - stretch + 1; number <= done; number++)
            FT_CHECK(unlink(path_of(prefix, number)) == 0);
    }
    FT_PROVE(!ft_is_mapped(prefix), "the libraries were not unloaded");
    FT_PHASE ("afterwards", rounds)
        spin_after_churn(rounds);
    ft_finish();
}
#endif
