#include "harness/model/results_json.h"

#include "harness/model/fields.h"
#include "harness/model/listing.h"
#include "lib/input/encoding.h"
#include "lib/input/limits.h"

#include <string.h>

enum {
    RESULTS_VERSION = 1,
    MOST_SHARDS = 10000,
};

#define KEYED(name, Struct, member, kind)                                                          \
    .key = (name), .type = FIELD_##kind, .offset = offsetof(Struct, member)
#define MEMBER(Struct, member, kind) KEYED(#member, Struct, member, kind)

static void *new_near_stack(void)
{
    NearStack *stack = g_new0(NearStack, 1);
    stack->parts_at = -1;
    return stack;
}

static void *new_check(void)
{
    return check_result_new(NULL, CHECK_KIND_NUMBER, LEVEL_MUST);
}

static void *new_case(void)
{
    return case_result_new(NULL);
}

static const Field near_stack_fields[] = {
    {MEMBER(NearStack, frames, TEXTS), .required = true},
    {MEMBER(NearStack, count, NUMBER)},
    {MEMBER(NearStack, parts_at, INDEX)},
    {MEMBER(NearStack, note, TEXT)},
    {0},
};

static const Field check_fields[] = {
    {MEMBER(CheckResult, name, TEXT), .required = true},
    {MEMBER(CheckResult, kind, KIND)},
    {MEMBER(CheckResult, level, LEVEL)},
    {MEMBER(CheckResult, result, RESULT), .required = true},
    {KEYED("allowed", CheckResult, listing.results, RESULTS)},
    {KEYED("allowed_too_few", CheckResult, listing.bound.too_few, NUMBER)},
    {KEYED("allowed_too_many", CheckResult, listing.bound.too_many, NUMBER)},
    {KEYED("new", CheckResult, listing.is_new, FLAG)},
    {KEYED("share", CheckResult, is_share, FLAG)},
    {KEYED("borderline", CheckResult, is_borderline, FLAG)},
    {KEYED("known_reason", CheckResult, listing.reason, TEXT)},
    {MEMBER(CheckResult, observed, NUMBER)},
    {MEMBER(CheckResult, expected, NUMBER)},
    {MEMBER(CheckResult, base, NUMBER)},
    {MEMBER(CheckResult, stalled, NUMBER)},
    {MEMBER(CheckResult, pool, TEXT)},
    {MEMBER(CheckResult, cause, TEXT)},
    {MEMBER(CheckResult, rule, TEXT)},
    {MEMBER(CheckResult, message, TEXT)},
    {MEMBER(CheckResult, needs, TEXT)},
    {MEMBER(CheckResult, started_late, FLAG)},
    {KEYED("given", CheckResult, has_given, FLAG)},
    {MEMBER(CheckResult, functions, TEXTS)},
    {MEMBER(CheckResult, near_stacks, LIST), .fields = near_stack_fields,
     .new_item = new_near_stack},
    {0},
};

static void write_flags(const void *item, json_t *json)
{
    CheckKind kind = ((const CheckResult *)item)->kind;
    json_object_set_new(json, "on_samples", json_boolean(check_kind_is_on_samples(kind)));
    json_object_set_new(json, "known", json_boolean(check_is_known(item)));
    json_object_set_new(json, "flaky", json_boolean(check_is_flaky(item)));
    json_object_set_new(json, "lost", json_boolean(standing_of_check(item) == STANDING_LOST));
}

// Results without "allowed" have only those flags.
static void read_flags(Listing *listing, const json_t *json)
{
    if (listing->results)
        return;
    if (json_is_true(json_object_get(json, "known"))) {
        bool is_flaky = json_is_true(json_object_get(json, "flaky"));
        listing->results = RESULTS_UNJUDGED | (is_flaky ? RESULTS_FLAKY : RESULT_BIT(RESULT_FAIL));
        listing->reason = listing->reason ? listing->reason : g_strdup("");
    } else if (json_is_true(json_object_get(json, "lost"))) {
        listing->results = RESULT_BIT(RESULT_PASS);
    }
}

// For results without "kind". Only the rule tells that a check was of a phase.
static CheckKind derive_kind(const CheckResult *check, const json_t *json, bool is_of_run)
{
    CheckKind kind = check_kind_of_stored_name(check->name);
    if (kind != CHECK_KIND_STACKS)
        return kind;
    if (!json_is_true(json_object_get(json, "on_samples")))
        return is_of_run ? CHECK_KIND_POOLED : CHECK_KIND_NUMBER;
    return check->rule && strstr(check->rule, " account for the CPU time of the phase '")
               ? CHECK_KIND_PHASE
               : CHECK_KIND_STACKS;
}

static void convert_check(CheckResult *check, const json_t *json, bool is_of_run)
{
    read_flags(&check->listing, json);
    if (!json_is_string(json_object_get(json, "kind")))
        check->kind = derive_kind(check, json, is_of_run);
}

static void convert_check_of_case(void *item, const json_t *json)
{
    convert_check(item, json, false);
}

static void convert_check_of_run(void *item, const json_t *json)
{
    convert_check(item, json, true);
}

#define CHECKS .fields = check_fields, .new_item = new_check, .after_writing = write_flags

static const Field cost_fields[] = {
    {KEYED("scope", CaseResult, costs.scope, TEXT)},
    {KEYED("cpu_seconds", CaseResult, costs.cpu_seconds, NUMBER)},
    {KEYED("peak_memory_bytes", CaseResult, costs.peak_memory_bytes, NUMBER)},
    {KEYED("descriptors", CaseResult, costs.descriptors, NUMBER)},
    {KEYED("overhead", CaseResult, costs.overhead, NUMBER)},
    {KEYED("taken_seconds", CaseResult, costs.taken_seconds, NUMBER)},
    {0},
};

static const Field case_fields[] = {
    {MEMBER(CaseResult, id, TEXT), .required = true},
    {MEMBER(CaseResult, result, RESULT), .required = true},
    {MEMBER(CaseResult, title, TEXT)},
    {MEMBER(CaseResult, cause, TEXT)},
    {MEMBER(CaseResult, sources, TEXTS)},
    {MEMBER(CaseResult, message, TEXT)},
    {MEMBER(CaseResult, log, TEXT)},
    {MEMBER(CaseResult, mode, TEXT)},
    {MEMBER(CaseResult, runtime, TEXT)},
    {MEMBER(CaseResult, runtime_version, TEXT)},
    {MEMBER(CaseResult, lacks, TEXT)},
    {MEMBER(CaseResult, deferred_to, TEXT)},
    {MEMBER(CaseResult, command, TEXT)},
    {MEMBER(CaseResult, folder, TEXT)},
    {KEYED("control", CaseResult, is_control, FLAG)},
    {MEMBER(CaseResult, control_only, FLAG)},
    {KEYED("bad_expectation", CaseResult, misspelt, FLAG)},
    {KEYED("named_by_harness", CaseResult, named_by_us, FLAG)},
    {MEMBER(CaseResult, repetition, COUNT)},
    {MEMBER(CaseResult, rounds, COUNT)},
    {MEMBER(CaseResult, seed, SEED)},
    {MEMBER(CaseResult, seconds, NUMBER)},
    {MEMBER(CaseResult, running_seconds, NUMBER)},
    {MEMBER(CaseResult, cpu_seconds, NUMBER)},
    {MEMBER(CaseResult, wall_seconds, NUMBER)},
    {MEMBER(CaseResult, samples, NUMBER)},
    {MEMBER(CaseResult, checks, LIST), CHECKS, .after_reading = convert_check_of_case},
    {MEMBER(CaseResult, counters, NUMBERS)},
    {"costs", FIELD_GROUP, .fields = cost_fields},
    {MEMBER(CaseResult, folded, TEXT)},
    {0},
};

static const Field profiler_fields[] = {
    {KEYED("name", RunResult, profiler_name, TEXT), .required = true},
    {KEYED("version", RunResult, profiler_version, TEXT)},
    {0},
};

static const Field machine_fields[] = {
    {MEMBER(RunResult, kernel, TEXT)},    {MEMBER(RunResult, architecture, TEXT)},
    {MEMBER(RunResult, processor, TEXT)}, {MEMBER(RunResult, cores, COUNT)},
    {MEMBER(RunResult, compiler, TEXT)},  {0},
};

static const Field run_fields[] = {
    {MEMBER(RunResult, flametest_version, TEXT)},
    {"profiler", FIELD_GROUP, .fields = profiler_fields, .required = true},
    {"machine", FIELD_GROUP, .fields = machine_fields},
    {MEMBER(RunResult, started, TEXT)},
    {MEMBER(RunResult, seconds, NUMBER)},
    {MEMBER(RunResult, hz, COUNT)},
    {MEMBER(RunResult, jobs, COUNT)},
    {MEMBER(RunResult, seed, SEED)},
    {MEMBER(RunResult, shard, COUNT)},
    {MEMBER(RunResult, shards, COUNT)},
    {MEMBER(RunResult, strict, FLAG)},
    {MEMBER(RunResult, interrupted, FLAG)},
    {MEMBER(RunResult, failed_fast, FLAG)},
    {MEMBER(RunResult, problems, TEXT_LIST)},
    {MEMBER(RunResult, unclaimed, TEXT_LIST)},
    {KEYED("findings", RunResult, checks, LIST), CHECKS, .after_reading = convert_check_of_run},
    {MEMBER(RunResult, cases, LIST), .required = true, .fields = case_fields, .new_item = new_case},
    {0},
};

json_t *results_json_from_case(const CaseResult *result)
{
    return fields_to_json(case_fields, result);
}

CaseResult *results_json_to_case(const json_t *json, const char *origin, GError **error)
{
    g_autoptr(CaseResult) result = new_case();
    if (!fields_from_json(case_fields, json, result, origin, error))
        return NULL;
    return g_steal_pointer(&result);
}

json_t *results_json_from_run(const RunResult *run)
{
    json_t *json = json_pack("{s:i}", "version", RESULTS_VERSION);
    json_object_update_new(json, fields_to_json(run_fields, run));
    return json;
}

static bool check_version(const json_t *json, const char *origin, GError **error)
{
    json_int_t version = json_integer_value(json_object_get(json, "version"));
    if (version > RESULTS_VERSION)
        return error_input(error,
                           "%s: these results have version %" JSON_INTEGER_FORMAT
                           ", and this flametest reads version %d; use a newer flametest",
                           origin, version, RESULTS_VERSION);
    return version == RESULTS_VERSION ||
           error_input(error, "%s: not the results of a run: it has no \"version\": %d", origin,
                       RESULTS_VERSION);
}

static bool check_shard(const RunResult *run, const char *origin, GError **error)
{
    return (run->shard >= 1 && run->shard <= run->shards && run->shards <= MOST_SHARDS) ||
           error_input(error, "%s: there is no shard %u/%u: I/N needs 1 <= I <= N <= %d", origin,
                       run->shard, run->shards, MOST_SHARDS);
}

// Results that do not say which cases are controls are from when these were the only ones.
static void mark_first_controls(RunResult *run)
{
    static const char *const ids[] = {"basics/one-thread", "go/control",  "python/control",
                                      "node/control",      "jvm/control", NULL};
    for (guint i = 0; i < run->cases->len; i++) {
        CaseResult *result = run->cases->pdata[i];
        result->is_control |= g_strv_contains(ids, result->id);
    }
}

RunResult *results_json_to_run(const json_t *json, const char *origin, GError **error)
{
    g_autoptr(RunResult) run = run_result_new();
    if (!check_version(json, origin, error) ||
        !fields_from_json(run_fields, json, run, origin, error) || !check_shard(run, origin, error))
        return NULL;
    mark_first_controls(run);
    return g_steal_pointer(&run);
}

GString *results_json_render(const RunResult *run)
{
    json_auto_t *json = results_json_from_run(run);
    // Jansson's default of 17 digits would write 0.7 as 0.69999999999999996.
    g_autofree char *text = json_dumps(json, JSON_INDENT(1) | JSON_REAL_PRECISION(DBL_DIG));
    return g_string_append_c(g_string_new(text), '\n');
}

RunResult *results_json_load(const char *path, GError **error)
{
    g_autofree char *file = g_file_test(path, G_FILE_TEST_IS_DIR)
                                ? g_build_filename(path, RESULTS_FILE, NULL)
                                : g_strdup(path);
    Input *raw = input_open(file, error);
    if (!raw)
        return NULL;
    g_autoptr(Input) input = encoding_normalize(raw);
    Bytes text = input_rest(input, LIMIT_WHOLE_BYTES);
    if (!input_check(input, error))
        return NULL;

    json_error_t fault;
    json_auto_t *json = json_loadb((const char *)text.data, text.size, 0, &fault);
    if (!json) {
        error_at_line(error, file, MAX(fault.line, 1), "not valid JSON: %s", fault.text);
        return NULL;
    }
    return results_json_to_run(json, file, error);
}
