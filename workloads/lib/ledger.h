#pragma once

#include "state.h"

// `phase` is the one whose library was warmed up, or NULL.
void ft_warm_up_add(const char *phase, uint64_t cpu_ns);

void ft_phase_add_timed(const char *phase, uint64_t cpu_ns, int64_t wall_ns);

FtMoment ft_now(void);

// Notes that a phase is under way.
void ft_note_work(void);

// Notes that the workload goes to the last gate, and the CPU time that it has used in all.
void ft_note_finish(void);

// Enters the calling thread. NULL if there is no room left.
FtThread *ft_thread_add(void);
