// Hundreds of libraries are loaded in turn, as plug-ins are: each is a new file, works for a
// millisecond and is unloaded. A profiler that keeps the descriptor, the symbols or the unwind
// table of each grows without end.
// part plugin.so: -DPLUGIN -Wl,--build-id=none
#include "churn.h"

#ifdef PLUGIN
// A thousand functions give it the symbols and the unwind table of a small real library.
__asm__(".pushsection .text\n"
        ".macro unused_function\n"
        ".type plugin_unused_\\@, %function\n"
        "plugin_unused_\\@:\n"
        ".cfi_startproc\n"
        "nop\n"
        ".cfi_adjust_cfa_offset 16\n"
        "nop\n"
        ".cfi_adjust_cfa_offset -16\n"
        "ret\n"
        ".cfi_endproc\n"
        ".size plugin_unused_\\@, . - plugin_unused_\\@\n"
        ".endm\n"
        ".rept 1000\n"
        "unused_function\n"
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
        if (done % stretch == 0)
            ft_checkpoint(done);
    }
    FT_PROVE(!ft_is_mapped(prefix), "the libraries were not unloaded");
    FT_PHASE ("afterwards", rounds)
        spin_after_churn(rounds);
    ft_finish();
}
#endif
