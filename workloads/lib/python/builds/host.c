// An interpreter that takes python's options, for the builds that link their own.
#include <Python.h>

// An application has text of its own in its .bss, and some of it looks like Python's version.
char requirement[64];

int main(int argc, char **argv)
{
#ifdef FT_APPLICATION
    snprintf(requirement, sizeof requirement, "needs libledger %d.%d.%d or later", 3, 8, 3);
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
