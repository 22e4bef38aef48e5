// A native program without frame pointers has the symbols by which profilers know runtimes, and so
// have its libraries, which have the runtimes' file names too. None of them is a runtime.
// build: -fomit-frame-pointer -rdynamic
// part lookalike.so: -fomit-frame-pointer -Wl,-Bsymbolic
#include <flametest/workload.h>

typedef void Work(unsigned long rounds);

#define TELLTALE_FUNCTION(name, symbol)                                                            \
    void name(void) __asm__(symbol);                                                               \
    FT_FRAME void name(void)                                                                       \
    {                                                                                              \
    }

TELLTALE_FUNCTION(like_v8, "_ZN2v88internal7Isolate4InitEv")
TELLTALE_FUNCTION(like_cpython, "_PyEval_EvalFrameDefault")
TELLTALE_FUNCTION(like_hotspot, "JNI_CreateJavaVM")
TELLTALE_FUNCTION(like_go, "runtime.goexit")
TELLTALE_FUNCTION(like_ruby, "rb_vm_exec")
TELLTALE_FUNCTION(like_php, "execute_ex")
TELLTALE_FUNCTION(like_perl, "Perl_runops_standard")
TELLTALE_FUNCTION(like_dotnet, "coreclr_initialize")

long v8_local __asm__("_ZZN2v88internal7Isolate4InitEvE4once");
long go_version[2] __asm__("runtime.buildVersion");
long cpython_runtime[512] __asm__("_PyRuntime");
long v8dbg_SmiTag, gHotSpotVMStructs, ruby_current_vm_ptr, executor_globals, PL_thr_key, g_dacTable;

#ifdef PART_LIBRARY
FT_FRAME void lookalike_call(Work *callback, unsigned long rounds)
{
    callback(rounds);
}
#else
#include "../unwinding/proofs.h"
#include "impostor.h"

static const struct {
    const char *folder, *name;
} FILES[] = {
    {"v8", "libnode.so.115"},    {"cpython", "libpython3.11.so.1.0"},
    {"server", "libjvm.so"},     {"ruby", "libruby.so.3.1.2"},
    {"php", "libphp8.2.so"},     {"perl", "libperl.so.5.36"},
    {"8.0.11", "libcoreclr.so"},
};
enum {
    FILE_COUNT = sizeof FILES / sizeof *FILES
};

typedef void Call(Work *callback, unsigned long rounds);

FT_SPINNER(spin_in_lookalike)
FT_SPINNER(spin_under_lookalikes)

static FT_FRAME void call_in_program(unsigned long rounds)
{
    FT_PROVE(!has_frame_pointer(), "the program has frame pointers");
    spin_in_lookalike(rounds);
}

int main(int argc, char **argv)
{
    PAD_FRAME(LARGE_FRAME);
    ft_start(argc, argv);
    Call *calls[FILE_COUNT];
    for (int i = 0; i < FILE_COUNT; i++) {
        void *library = load_impostor("lookalike.so", FILES[i].folder, FILES[i].name);
        calls[i] = ft_dlsym(library, "lookalike_call");
    }
    FT_PROVE(ft_dlsym(ft_dlopen(NULL), "_PyRuntime") == cpython_runtime,
             "the program does not export the symbols");
    ft_gate();
    FT_PHASE ("program", rounds)
        call_in_program(rounds);
    FT_PHASE ("libraries", rounds) {
        for (int i = 0; i < FILE_COUNT; i++)
            calls[i](spin_under_lookalikes, rounds);
    }
    ft_finish();
}
#endif
