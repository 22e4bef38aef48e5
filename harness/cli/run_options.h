// The command line of `flametest run`.
#pragma once

#include "harness/suite/adapter.h"

#include <stdint.h>

enum {
    MAX_REPEAT = 100000
};

typedef struct {
    char *profiler, *launch, *attach, *system, *ready, *export, *lacks, *runtimes, *unwinder;
    char *out, *baseline, *check, *rerun;
    GStrv suites;
    gboolean update_baseline, all_builds, strict, dry_run, no_timeout, bisect, verbose;
    gboolean whole_machine, fail_fast;
    unsigned mode; // Mode, or 0
    unsigned hz;   // 0 for the adapter's
    unsigned jobs, repeat, shard, shards;
    uint64_t seed;
    double timeout_factor;
    const char *const *selectors; // borrowed from argv
} RunOptions;

bool run_options_parse(RunOptions *options, int argc, char **argv, GError **error);

// For a command that takes only some of the options, and no other arguments.
typedef struct {
    const char *names;       // with spaces between
    const GOptionEntry *own; // further ones; an entry with no data only changes an option's help
    const char *summary;
} OptionChoice;

bool run_options_parse_some(RunOptions *options, const OptionChoice *choice, int argc, char **argv,
                            GError **error);

void run_options_clear(RunOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RunOptions, run_options_clear)

// The adapter that --profiler names, or that --launch, --attach and --system describe.
Adapter *run_options_adapter(const RunOptions *options, GError **error);

// The options that a command needs to repeat a case, each after a space. Free them.
char *run_options_to_repeat(const RunOptions *options);
