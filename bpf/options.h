// The command line of flametest-record.
#pragma once

#include "bpf/sampling/sampler.h"

typedef struct {
    int rate_hz;
    char *profile_path, *counters_path, *status_path;
    const Backend *backend;
    gboolean error_frames, all_lines, only_check, only_version;

    // Exactly one of these, unless it is only to check or to print the version.
    GArray *pids; // of pid_t
    char *cgroup_path;
    char **command; // in argv
} Options;

// Prints the help and exits if that is asked for.
bool options_parse(Options *options, int argc, char **argv, GError **error);
void options_clear(Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)
