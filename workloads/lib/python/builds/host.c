// An interpreter that takes python's options, for the builds that link their own.
#include <Python.h>

// An application has text of its own in its .bss, and some of it looks like Python's version.
char requirement[64];

#ifdef FT_MAPS_CODE_AGAIN
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>

// A libffi that is linked into libpython does so for its trampolines. The page then comes before
// the library's own segments in the process's list of mappings.
static void map_a_page_of_code_again(void)
{
    size_t page = (size_t)getpagesize();
    Dl_info library;
    if (!dladdr(dlsym(RTLD_DEFAULT, "Py_RunMain"), &library))
        Py_FatalError("libpython is not loaded");
    size_t offset = (size_t)((char *)library.dli_saddr - (char *)library.dli_fbase) / page * page;
    int file = open(library.dli_fname, O_RDONLY);
    char *copy = mmap((char *)library.dli_fbase - (1 << 30), page, PROT_READ | PROT_EXEC,
                      MAP_PRIVATE, file, (off_t)offset);
    if (copy == MAP_FAILED || copy > (char *)library.dli_fbase)
        Py_FatalError("a page of libpython cannot be mapped below it");
    close(file);
}
#endif

int main(int argc, char **argv)
{
#ifdef FT_APPLICATION
    snprintf(requirement, sizeof requirement, "needs libledger %d.%d.%d or later", 3, 8, 3);
#endif
#ifdef FT_MAPS_CODE_AGAIN
    map_a_page_of_code_again();
#endif
    PyConfig config;
    PyConfig_InitPythonConfig(&config);
    // The standard library is not beside this program.
    PyStatus status = PyConfig_SetBytesString(&config, &config.home, FT_PYTHON_HOME);
    if (!PyStatus_Exception(status))
        status = PyConfig_SetBytesArgv(&config, argc, argv);
    if (!PyStatus_Exception(status))
        status = Py_InitializeFromConfig(&config);
    PyConfig_Clear(&config);
    if (PyStatus_Exception(status))
        Py_ExitStatusException(status);
    return Py_RunMain();
}
