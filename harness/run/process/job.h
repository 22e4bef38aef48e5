// A worker process holds one of the run's jobs, and lends it to another case while its own hangs.
// In any other process, these functions do nothing.
#pragma once

#include "harness/run/process/supervisor.h"

// The lines that the worker writes. The answer to the second is one byte.
#define JOB_LENT "lent\n"
#define JOB_WANTED "wanted\n"

// The socket leads to the pool.
void job_begin(int socket);

void job_lend(void);

// Waits until it has a job again, or is interrupted.
void job_reclaim(Supervisor *supervisor);
