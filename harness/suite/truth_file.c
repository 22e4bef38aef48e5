#include "harness/suite/truth_file.h"

#include "harness/model/abilities.h"
#include "lib/input/text_file.h"
#include "workloads/lib/flametest/protocol.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

enum {
    MAX_FILE_BYTES = 16 << 20
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

#define STATUS_NAME(identifier, name, exit_code) [TRUTH_##identifier] = (name),
static const char *const status_names[TRUTH_BROKEN + 2] = {FT_STATUSES(STATUS_NAME)};

static bool fail(const Truth *truth, const char *part, const char *cause, GError **error)
{
    return error_input(error, "%s: not a workload's truth: %s: %s", truth->path, part, cause);
}

static bool is_duration(double ns)
{
    return ns >= 0 && ns <= (double)INT64_MAX;
}

static bool read_phase(Truth *truth, json_t *json, GError **error)
{
    const char *name;
    double cpu_ns, warmup_ns = 0, wall_ns = 0;
    json_error_t cause;
    if (json_unpack_ex(json, &cause, 0, "{s:s s:F s?F s?F}", FT_KEY_NAME, &name, FT_KEY_CPU_NS,
                       &cpu_ns, FT_KEY_WARMUP_NS, &warmup_ns, FT_KEY_WALL_NS, &wall_ns) != 0)
        return fail(truth, FT_KEY_PHASES, cause.text, error);
    if (!is_duration(cpu_ns) || !is_duration(warmup_ns) || !is_duration(wall_ns))
        return fail(truth, FT_KEY_PHASES, "a time is out of range", error);
    TruthPhase phase = {g_strdup(name), cpu_ns, warmup_ns, wall_ns};
    g_array_append_val(truth->phases, phase);
    return true;
}

static bool read_lifetime(Truth *truth, json_t *json, GError **error)
{
    double cpu_ns = 0, wall_ns = 0;
    json_error_t cause;
    if (json && json_unpack_ex(json, &cause, 0, "{s:F s:F}", FT_KEY_CPU_NS, &cpu_ns, FT_KEY_WALL_NS,
                               &wall_ns) != 0)
        return fail(truth, FT_KEY_LIFETIME, cause.text, error);
    if (!is_duration(cpu_ns) || !is_duration(wall_ns))
        return fail(truth, FT_KEY_LIFETIME, "a time is out of range", error);
    truth->lifetime = (TruthLifetime){cpu_ns, wall_ns};
    return true;
}

static bool is_id(const json_t *json)
{
    double id = json_number_value(json); // a tool that rewrites the file may turn 1 into 1.0
    return id > 0 && id <= INT32_MAX && id == trunc(id);
}

static bool read_process(Truth *truth, json_t *json, GError **error)
{
    const char *role = json_string_value(json_object_get(json, FT_KEY_ROLE));
    const json_t *pid = json_object_get(json, FT_KEY_PID);
    if (!role || !is_id(pid))
        return fail(truth, FT_KEY_PROCESSES, "each needs a \"role\" and a \"pid\" above 0", error);
    TruthProcess process = {g_strdup(role), json_number_value(pid)};
    g_array_append_val(truth->processes, process);
    return true;
}

static bool read_tid(Truth *truth, json_t *json, GError **error)
{
    if (!is_id(json))
        return fail(truth, FT_KEY_TIDS, "each must be a whole number above 0", error);
    int32_t tid = json_number_value(json);
    g_array_append_val(truth->tids, tid);
    return true;
}

static bool read_thread(Truth *truth, json_t *json, GError **error)
{
    const json_t *pid = json_object_get(json, FT_KEY_PID), *tid = json_object_get(json, FT_KEY_TID);
    double cpu_ns = json_number_value(json_object_get(json, FT_KEY_CPU_NS));
    if (!is_id(pid) || !is_id(tid) || !is_duration(cpu_ns))
        return fail(truth, FT_KEY_THREADS,
                    "each needs a \"pid\" and a \"tid\" above 0, and no negative time", error);
    TruthThread thread = {json_number_value(pid), json_number_value(tid), cpu_ns};
    g_array_append_val(truth->threads, thread);
    return true;
}

// Not only integers: a tool such as jq rewrites large ones with an exponent.
static int64_t time_of(const json_t *object, const char *key)
{
    const json_t *json = json_object_get(object, key);
    double time_ns = json_number_value(json);
    if (time_ns < 0 || time_ns > 0x1p62)
        return 0;
    return json_is_integer(json) ? json_integer_value(json) : (int64_t)time_ns;
}

static bool read_moment(Truth *truth, const json_t *times, const char *key, Moment *moment,
                        GError **error)
{
    const json_t *json = json_object_get(times, key);
    *moment = (Moment){time_of(json, FT_KEY_REAL_NS), time_of(json, FT_KEY_MONOTONIC_NS)};
    return (moment->real_ns > 0 && moment->monotonic_ns > 0) ||
           fail(truth, key, "needs a \"real_ns\" and a \"monotonic_ns\" above 0", error);
}

static bool read_times(Truth *truth, const json_t *root, GError **error)
{
    const json_t *json = json_object_get(root, FT_KEY_TIMES);
    TruthTimes *times = &truth->times;
    truth->program_mtime_ns = time_of(root, FT_KEY_PROGRAM_MTIME_NS);
    return !json || (read_moment(truth, json, FT_KEY_ATTACHED, &times->attached, error) &&
                     read_moment(truth, json, FT_KEY_WORK_BEGAN, &times->work_began, error) &&
                     read_moment(truth, json, FT_KEY_WORK_ENDED, &times->work_ended, error) &&
                     read_moment(truth, json, FT_KEY_FINISHED, &times->finished, error));
}

static bool read_list(Truth *truth, const json_t *root, const char *key,
                      bool (*read_item)(Truth *, json_t *, GError **), GError **error)
{
    const json_t *list = json_object_get(root, key);
    if (list && !json_is_array(list))
        return fail(truth, key, "must be a list", error);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!read_item(truth, json_array_get(list, i), error))
            return false;
    return true;
}

static bool read_facts(Truth *truth, json_t *facts, GError **error)
{
    if (facts && !json_is_object(facts))
        return fail(truth, FT_KEY_FACTS, "must be an object", error);
    const char *name;
    json_t *json;
    json_object_foreach (facts, name, json) {
        if (!json_is_number(json))
            return fail(truth, FT_KEY_FACTS, "each must be a number", error);
        double value = json_number_value(json);
        g_hash_table_insert(truth->facts, g_strdup(name), g_memdup2(&value, sizeof value));
    }
    return true;
}

// Leaves `*text` alone if the key is missing, which is an error unless it has a default there.
static bool read_text(const Truth *truth, const json_t *root, const char *key, const char **text,
                      GError **error)
{
    const json_t *json = json_object_get(root, key);
    if (json)
        *text = json_string_value(json);
    return *text || fail(truth, key, json ? "must be a string" : "is missing", error);
}

// 0 if the key is missing. A tool that rewrites the file may turn 1 into 1.0.
static bool read_whole(const Truth *truth, const json_t *root, const char *key, json_int_t *whole,
                       GError **error)
{
    const json_t *json = json_object_get(root, key);
    double real = json_real_value(json);
    if ((json && !json_is_number(json)) || real != trunc(real) || fabs(real) > 0x1p62)
        return fail(truth, key, "must be a whole number", error);
    *whole = json_is_real(json) ? (json_int_t)real : json_integer_value(json);
    return true;
}

static bool read_header(Truth *truth, json_t *root, GError **error)
{
    const char *case_id = NULL, *status = NULL, *reason = "", *runtime_version = "";
    json_int_t version = 0, warmup_ns = 0, seed = 0;
    if (!read_text(truth, root, FT_KEY_CASE, &case_id, error) ||
        !read_text(truth, root, FT_KEY_STATUS, &status, error) ||
        !read_text(truth, root, FT_KEY_REASON, &reason, error) ||
        !read_text(truth, root, FT_KEY_RUNTIME_VERSION, &runtime_version, error) ||
        !read_whole(truth, root, FT_KEY_VERSION, &version, error) ||
        !read_whole(truth, root, FT_KEY_SEED, &seed, error) ||
        !read_whole(truth, root, FT_KEY_WARMUP_NS, &warmup_ns, error))
        return false;
    if (version != FT_TRUTH_VERSION)
        return fail(truth, FT_KEY_VERSION, "this flametest reads only version 1", error);
    unsigned status_bit = bit_of_name(status_names, status);
    if (!status_bit)
        return fail(truth, FT_KEY_STATUS, "must be ok, skip, harmed or broken", error);
    if (warmup_ns < 0)
        return fail(truth, FT_KEY_WARMUP_NS, "is negative", error);
    truth->case_id = g_strdup(case_id);
    truth->status = g_bit_nth_lsf(status_bit, -1);
    truth->reason = g_strdup(reason);
    truth->runtime_version = *runtime_version ? g_strdup(runtime_version) : NULL;
    truth->seed = seed;
    truth->warmup_ns = warmup_ns;
    const json_t *warmup_tid = json_object_get(root, FT_KEY_WARMUP_TID);
    truth->warmup_tid = is_id(warmup_tid) ? json_number_value(warmup_tid) : 0;
    return true;
}

Truth *truth_parse(const char *path, const char *text, GError **error)
{
    json_error_t cause;
    g_autoptr(json_t) root = json_loads(text, JSON_REJECT_DUPLICATES, &cause);
    if (!root && !*cause.text) { // Jansson gives no cause when an allocation fails
        error_input(error, "%s: there is not enough memory to read it", path);
        return NULL;
    }
    if (!root) {
        error_at_line(error, path, MAX(cause.line, 1), "not valid JSON: %s", cause.text);
        return NULL;
    }
    g_autoptr(Truth) truth = truth_new(path);
    if (json_object_get(root, FT_KEY_THREADS))
        truth->threads = g_array_new(FALSE, FALSE, sizeof(TruthThread));
    bool read = read_header(truth, root, error) &&
                read_list(truth, root, FT_KEY_PHASES, read_phase, error) &&
                read_list(truth, root, FT_KEY_PROCESSES, read_process, error) &&
                read_list(truth, root, FT_KEY_TIDS, read_tid, error) &&
                read_list(truth, root, FT_KEY_THREADS, read_thread, error) &&
                read_times(truth, root, error) &&
                read_lifetime(truth, json_object_get(root, FT_KEY_LIFETIME), error) &&
                read_facts(truth, json_object_get(root, FT_KEY_FACTS), error);
    return read ? g_steal_pointer(&truth) : NULL;
}

Truth *truth_load(const char *path, GError **error)
{
    g_autofree char *text = text_file_read(path, MAX_FILE_BYTES, error);
    return text ? truth_parse(path, text, error) : NULL;
}
