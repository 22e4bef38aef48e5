#pragma once

#include <stdint.h>

// `phase` is the one whose library was warmed up, or NULL.
void ft_warm_up_add(const char *phase, uint64_t cpu_ns);
