// An adapter's defaults, and the rules that its keys must keep together.
#include "harness/suite/adapter.h"

#include "harness/suite/installation.h"

#include <math.h>

Adapter *adapter_new(const char *name)
{
    Adapter *adapter = g_new0(Adapter, 1);
    adapter->name = g_strdup(name);
    adapter->folder = g_get_current_dir();
    adapter->hz.ask = DEFAULT_HZ;
    adapter->runtimes = runtime_native()->bit;
    return adapter;
}

void adapter_free(Adapter *adapter)
{
    if (!adapter)
        return;
    char *texts[] = {adapter->name,     adapter->folder, adapter->ready.output, adapter->ready.file,
                     adapter->profiles, adapter->format, adapter->remedy,       adapter->fallback};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    GStrv commands[] = {adapter->launch,  adapter->attach, adapter->system,     adapter->export,
                        adapter->version, adapter->probe,  adapter->environment};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        g_strfreev(commands[i]);
    g_clear_pointer(&adapter->counters, g_hash_table_unref);
    loopback_url_clear(&adapter->counter_server.url);
    g_free(adapter);
}

unsigned adapter_modes(const Adapter *adapter)
{
    return (adapter->launch ? MODE_LAUNCH : 0) | (adapter->attach ? MODE_ATTACH : 0) |
           (adapter->system ? MODE_SYSTEM : 0);
}

GStrv adapter_command(const Adapter *adapter, Mode mode)
{
    return mode == MODE_LAUNCH ? adapter->launch
                               : (mode == MODE_ATTACH ? adapter->attach : adapter->system);
}

bool adapter_uses(const Adapter *adapter, Mode mode, Placeholder placeholder)
{
    return placeholders_use(adapter_command(adapter, mode), placeholder) ||
           placeholders_use(adapter->export, placeholder) ||
           placeholders_use((char *[]){adapter->profiles, NULL}, placeholder);
}

unsigned adapter_warmup_ms(const Adapter *adapter, const Expectation *expectation)
{
    return MAX(adapter->warmup_ms, adapter->runtime_warmup_ms[expectation->runtime->index]);
}

bool adapter_claims(const Adapter *adapter, const Expectation *expectation)
{
    return adapter->runtimes & expectation->runtime->bit;
}

GStrv adapter_add_environment(const Adapter *adapter, const PlaceholderValues *values,
                              GStrv environment)
{
    // A workload has neither yet, and some runtimes fill in a {pid} of their own.
    PlaceholderValues known = *values;
    known.command = NULL;
    known.text[PLACEHOLDER_PID] = NULL;
    for (char **setting = adapter->environment; setting && *setting; setting++) {
        g_auto(GStrv) halves = g_strsplit(*setting, "=", 2);
        g_autofree char *value = placeholders_fill_text(halves[1], &known);
        environment = g_environ_setenv(environment, halves[0], value, TRUE);
    }
    return environment;
}

static void stretch(unsigned *ms, double factor)
{
    *ms = (unsigned)MIN(*ms * factor + 0.5, G_MAXINT);
}

void adapter_stretch_times(Adapter *adapter, double factor)
{
    stretch(&adapter->warmup_ms, factor);
    for (unsigned i = 0; i < MAX_RUNTIMES; i++)
        stretch(&adapter->runtime_warmup_ms[i], factor);
    stretch(&adapter->drain_ms, factor);
}

unsigned adapter_lacks_always(const Adapter *adapter)
{
    bool has_call_sites =
        !(adapter->lacks & ABILITY_NAMES) || adapter->return_addresses != RETURN_ADDRESSES_UNKNOWN;
    return adapter->lacks | (has_call_sites ? 0 : ABILITY_CALL_SITES) |
           (adapter->runtimes & runtime_native()->bit ? 0 : ABILITY_NATIVE_PROGRAMS);
}

unsigned adapter_lacks(const Adapter *adapter, Mode mode)
{
    bool has_counters =
        adapter->counter_server.url.text || adapter_uses(adapter, mode, PLACEHOLDER_COUNTERS);
    return adapter_lacks_always(adapter) | (has_counters ? 0 : ABILITY_COUNTERS);
}

Sampling adapter_sampling(const Adapter *adapter, double hz)
{
    Sampling sampling = sampling_at_hz(hz > 0 ? hz : adapter->hz.ask);
    sampling.exactness = adapter->lacks & ABILITY_EXACT_RATE ? PERIOD_NOMINAL : PERIOD_EXACT;
    return sampling;
}

PlaceholderValues adapter_placeholder_values(const Adapter *adapter, const Sampling *sampling)
{
    PlaceholderValues values = {0};
    values.text[PLACEHOLDER_HZ] = g_strdup_printf("%.0f", sampling_hz(sampling));
    values.text[PLACEHOLDER_INTERVAL_NS] = g_strdup_printf("%.0f", round(sampling->period));
    values.text[PLACEHOLDER_INTERVAL_US] = g_strdup_printf("%.0f", round(sampling->period / 1000));
    values.text[PLACEHOLDER_HERE] = g_strdup(adapter->folder);
    values.text[PLACEHOLDER_LIB] = installation_path(INSTALLED_PROGRAMS);
    values.text[PLACEHOLDER_PEERS] = installation_peers();
    return values;
}

#define BIT(name) (1U << PLACEHOLDER_##name)

static bool check_placeholders(const Adapter *adapter, const char **key, GError **error)
{
    const unsigned anywhere =
        BIT(HZ) | BIT(INTERVAL_NS) | BIT(INTERVAL_US) | BIT(HERE) | BIT(LIB) | BIT(PEERS);
    const unsigned in_a_case = anywhere | BIT(PROFILE) | BIT(COUNTERS) | BIT(DIR) | BIT(TMP);
    const unsigned afterwards =
        in_a_case | (adapter->system ? 0 : BIT(PID)) | (adapter->launch ? 0 : BIT(CGROUP));
    const struct {
        const char *key;
        char *const *words;
        unsigned allowed;
    } rows[] = {
        {"launch", adapter->launch, in_a_case | BIT(COMMAND) | BIT(INTERPRETER)},
        {"attach", adapter->attach, in_a_case | BIT(PID) | BIT(CGROUP)},
        {"system", adapter->system, in_a_case | BIT(CGROUP)},
        {"profiles.export", adapter->export, afterwards},
        {"profiles.files", (char *[]){adapter->profiles, NULL}, afterwards},
        {"ready", (char *[]){adapter->ready.file, NULL}, afterwards},
        {"version", adapter->version, anywhere},
        {"probe.command", adapter->probe, anywhere},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        *key = rows[i].key;
        if (!placeholders_check(rows[i].words, rows[i].allowed, error))
            return false;
    }
    return true;
}

static bool check_modes(const Adapter *adapter, const char **key, GError **error)
{
    *key = NULL;
    if (!adapter_modes(adapter))
        return error_input(error, "an adapter needs at least one of launch, attach and system");
    *key = "launch";
    if (adapter->launch && !placeholders_use(adapter->launch, PLACEHOLDER_COMMAND))
        return error_input(error, "the command must hold {command}, the workload to start");
    *key = "attach";
    if (adapter->attach && !placeholders_use(adapter->attach, PLACEHOLDER_PID) &&
        !placeholders_use(adapter->attach, PLACEHOLDER_CGROUP))
        return error_input(error, "the command must hold {pid}, the process to attach to");

    *key = adapter->attach ? "attach" : "system";
    unsigned announced = adapter->ready.modes ? adapter->ready.modes : MODE_ANY;
    if (adapter_modes(adapter) & ~MODE_LAUNCH & ~(adapter->ready.given ? announced : 0))
        return error_input(error, "this mode needs `ready` (--ready), such as the text that the "
                                  "profiler prints once it samples, or the work would start first");
    return true;
}

static bool check_agent_keys(const Adapter *adapter, const char **key, GError **error)
{
    *key = "profiles.streams";
    if (adapter->streams && !adapter->system)
        return error_input(error, "it is for system mode, which this adapter does not have");
    if (adapter->streams &&
        (adapter->export || adapter_uses(adapter, MODE_SYSTEM, PLACEHOLDER_COUNTERS)))
        return error_input(error,
                           "the profile is read while the profiler runs, which is too early "
                           "for `export` and {counters}; a `url` under `counters` can serve those");
    if (adapter->streams && !(adapter->runtimes & runtime_native()->bit))
        return error_input(error, "it needs `native` among the runtimes, since a native program "
                                  "shows when all samples have arrived");
    *key = "profiles.in_order";
    if (adapter->learns_in_order && !adapter->streams)
        return error_input(error, "it needs `streams`, by which flametest sees what is reported");
    *key = "side_by_side";
    if (adapter->runs_side_by_side &&
        !(adapter->streams && adapter->confinement == CONFINE_NAMESPACES))
        return error_input(error, "it needs `streams`, and `confine: namespaces` to keep the "
                                  "copies from seeing each other's workloads");
    *key = "counters.url";
    // Two of them at once would want the same port, and the counts of one would pass for both.
    if (adapter->counter_server.url.text && adapter_modes(adapter) != MODE_SYSTEM)
        return error_input(error, "it is for an adapter with system mode alone; use {counters}");
    *key = "counters.lag_ms";
    return adapter->counter_server.url.text || !adapter->counter_server.lag_ms ||
           error_input(error, "it is for counters that are served, so it needs `url`");
}

static bool check_rates(const Rates *hz, const char **key, GError **error)
{
    *key = hz->by_default > MAX_HZ           ? "hz.default"
           : hz->max > MAX_HZ                ? "hz.max"
           : hz->ask < 1 || hz->ask > MAX_HZ ? "hz.ask"
                                             : NULL;
    return !*key || error_input(error, "the rate must be from 1 to %d", MAX_HZ);
}

bool adapter_check(const Adapter *adapter, const char **key, GError **error)
{
    if (!check_placeholders(adapter, key, error) || !check_modes(adapter, key, error) ||
        !check_agent_keys(adapter, key, error) || !check_rates(&adapter->hz, key, error))
        return false;
    *key = "profiles.format";
    if (adapter->format && !g_strv_contains(formats_names(), adapter->format)) {
        g_autofree char *known = g_strjoinv(", ", (char **)formats_names());
        return error_input(error, "there is no format '%s'; the formats are %s", adapter->format,
                           known);
    }
    return true;
}
