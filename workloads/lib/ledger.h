#pragma once

#include "state.h"

// `phase` is the one whose library was warmed up, or NULL.
void ft_warm_up_add(const char *phase, uint64_t cpu_ns);

FtMoment ft_now(void);

// Notes that a phase is under way.
void ft_note_work(void);

// Enters the calling thread. NULL if there is no room left.
FtThread *ft_thread_add(void);
