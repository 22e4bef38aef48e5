// Opens the very file that a process has mapped. Its path may by now lead to another file or to
// none, or mean something else in our mount namespace, so every candidate's identity is checked.
#pragma once

#include "bpf/process/procfs.h"

// A descriptor, or -1 with errno EMFILE, EACCES (something was refused) or ENOENT. `*root` gets the
// folder that is "/" to the process, or to NULL if the path holds for us too; the caller frees it.
int mapped_file_open(pid_t pid, pid_t tid, const Region *region, char **root);

// A descriptor for a copy of the vDSO that the region holds, or -1.
int mapped_file_copy_vdso(pid_t pid, pid_t tid, const Region *region);
