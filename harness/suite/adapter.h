// How to drive one profiler.
#pragma once

#include "harness/formats/formats.h"
#include "harness/model/abilities.h"
#include "harness/model/costs.h"
#include "harness/model/expectation.h"
#include "harness/model/sampling.h"
#include "harness/suite/adapter_names.h"
#include "harness/suite/loopback_url.h"
#include "harness/suite/placeholders.h"

#define DEFAULT_ADAPTER "reference"

enum {
    DEFAULT_HZ = 997,
    MAX_HZ = 1000000
};

// How a profiler shows that it is sampling.
typedef struct {
    char *output, *file;
    unsigned delay_ms;
    bool perf_event; // it holds one, and has gone to sleep
    bool given;
    unsigned modes; // Mode: where it does so; 0 if the adapter does not say
} Readiness;

// How a run is kept apart from the rest of the machine.
typedef enum {
    CONFINE_NOTHING,
    CONFINE_NETWORK,    // mount and network namespaces, with tracefs and only loopback
    CONFINE_NAMESPACES, // the same, and a pid namespace
    CONFINE_GUEST,      // only a virtual machine can do it
} Confinement;

// The rates that an adapter states, in Hz. A run samples as its Sampling says.
typedef struct {
    unsigned ask;        // one that it delivers on any machine
    unsigned max;        // the fastest to try in the control; 0 to keep `ask`
    unsigned by_default; // the one that its users get; 0 if the adapter does not say
} Rates;

// Where a profiler serves its counters.
typedef struct {
    LoopbackUrl url;
    unsigned lag_ms; // how old they may be
} CounterServer;

typedef struct {
    char *name;
    char *folder;                 // {here}
    GStrv launch, attach, system; // NULL for a mode that it does not have
    Readiness ready;
    int stop_signal; // 0 if the adapter names none
    GStrv export;
    char *profiles, *format;
    Rates hz;
    unsigned warmup_ms, drain_ms;
    unsigned runtime_warmup_ms[MAX_RUNTIMES]; // where that is longer
    unsigned timeout_ms;                      // 0 for the default limits
    unsigned lacks;                           // Ability
    unsigned runtimes;                        // a bit for each Runtime that it claims
    GStrv environment;                        // "NAME=VALUE" for its workloads; may be NULL
    GHashTable *counters;                     // from its names to ours; may be NULL
    ReturnAddresses return_addresses;
    CounterServer counter_server;
    Confinement confinement; // that it asks for; system mode may get more
    bool states_confinement;
    bool has_whole_machine; // the user has allowed that
    bool streams;           // in system mode it appends to its profile while it runs
    bool learns_in_order;   // once it reports a process, it knows those that it sampled before
    bool runs_side_by_side; // several copies can run at once, each in namespaces of its own
    GStrv version;
    GStrv probe;    // a command that exits 0 if the profiler can run on this machine
    char *remedy;   // what to do if it cannot
    char *fallback; // the adapter to use instead if it cannot
    CostBudget budgets[COST_COUNT];
} Adapter;

// An adapter with the defaults and no mode, to be filled in and then checked.
Adapter *adapter_new(const char *name);
void adapter_free(Adapter *adapter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Adapter, adapter_free)

// Loads a bundled adapter by its name, or a file.
Adapter *adapter_load(const char *name_or_path, GError **error);

// Checks that the keys make sense together. On failure `*key` is the one at fault, as in
// "launch" or "hz.max", or NULL.
bool adapter_check(const Adapter *adapter, const char **key, GError **error);

unsigned adapter_modes(const Adapter *adapter);
GStrv adapter_command(const Adapter *adapter, Mode mode);

// Whether the mode's command, the export or the glob of profiles holds the placeholder.
bool adapter_uses(const Adapter *adapter, Mode mode, Placeholder placeholder);

unsigned adapter_warmup_ms(const Adapter *adapter, const Expectation *expectation);
bool adapter_claims(const Adapter *adapter, const Expectation *expectation);

// Sets the adapter's variables in an environment, which it takes over. A runtime's options that are
// there already are replaced.
GStrv adapter_add_environment(const Adapter *adapter, const PlaceholderValues *values,
                              GStrv environment);

// On a slow machine a profiler takes longer to notice new code, and to report.
void adapter_stretch_times(Adapter *adapter, double factor);

// `lacks`, and what follows from it.
unsigned adapter_lacks_always(const Adapter *adapter);

// The same, and `counters` too if this mode has no way to deliver them.
unsigned adapter_lacks(const Adapter *adapter, Mode mode);

// How it samples when it is asked for this rate, or with 0 for its own.
Sampling adapter_sampling(const Adapter *adapter, double hz);

// The values that are the same for every case, such as {hz} and {here}.
PlaceholderValues adapter_placeholder_values(const Adapter *adapter, const Sampling *sampling);
