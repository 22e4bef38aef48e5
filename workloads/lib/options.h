#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t cpu_ms, warmup_ms, early_warmup_ms, hz, seed;
    bool wait;
    char truth[PATH_MAX], scratch[PATH_MAX], progress[PATH_MAX];
    char gate_out[PATH_MAX], gate_in[PATH_MAX];
    char resume[PATH_MAX];
} FtOptions;

// Exits after --help, and on bad usage.
void ft_options_parse(FtOptions *options, const char *id, int argc, char **argv);
