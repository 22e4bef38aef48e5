// A trace of Chrome's Performance panel. Among its events, a Profile starts V8's CPU profile of a
// thread, and each ProfileChunk with the same process and id brings more nodes and samples.
#include "harness/formats/cpuprofile.h"
#include "harness/formats/json.h"
#include "harness/formats/readers.h"

#include <string.h>

bool devtools_trace_detect(Bytes head)
{
    return json_detect_key(head, "traceEvents") || json_detect_objects(head);
}

static int32_t get_id(const json_t *object, const char *key)
{
    json_int_t id = json_integer_value(json_object_get(object, key));
    return id > 0 && id <= INT32_MAX ? (int32_t)id : 0;
}

// The profile that an event belongs to, shaped like a .cpuprofile but for its "pid" and "tid".
static json_t *profile_of(json_t *profiles, const json_t *event)
{
    g_autofree char *id = json_dumps(json_object_get(event, "id"), JSON_ENCODE_ANY);
    g_autofree char *key = g_strdup_printf("%d %s", get_id(event, "pid"), id ? id : "");
    if (!json_object_get(profiles, key))
        json_object_set_new(profiles, key,
                            json_pack("{s:i, s:[], s:[], s:[]}", "pid", get_id(event, "pid"),
                                      "nodes", "samples", "timeDeltas"));
    return json_object_get(profiles, key);
}

static void extend(json_t *profile, const json_t *part, const char *key)
{
    json_array_extend(json_object_get(profile, key), json_object_get(part, key));
}

// Older versions have one event, CpuProfile, with all of it.
static void gather(json_t *profiles, const json_t *event)
{
    static const char *const names[] = {"Profile", "ProfileChunk", "CpuProfile", NULL};
    const char *name = json_string_value(json_object_get(event, "name"));
    json_t *data = json_object_get(json_object_get(event, "args"), "data");
    json_t *part = json_object_get(data, "cpuProfile");
    // A page may give its own marks any name, but it cannot give them these contents.
    if (!name || !g_strv_contains(names, name) ||
        !(part || (json_object_get(data, "startTime") &&
                   g_strcmp0(json_string_value(json_object_get(event, "ph")), "P") == 0)))
        return;
    json_t *profile = profile_of(profiles, event);
    // A chunk is written by the thread that samples.
    if (strcmp(name, "ProfileChunk") != 0)
        json_object_set_new(profile, "tid", json_integer(get_id(event, "tid")));
    extend(profile, part, "nodes");
    extend(profile, part, "samples");
    extend(profile, part, "timeDeltas");
    extend(profile, data, "timeDeltas");
}

bool devtools_trace_read(Reader *reader)
{
    json_auto_t *root = json_read(reader, reader->input, LIMIT_WHOLE_BYTES);
    if (!root)
        return false;
    json_t *events = json_is_array(root) ? root : json_object_get(root, "traceEvents");
    json_auto_t *profiles = json_object();
    for (size_t i = 0; i < json_array_size(events); i++)
        gather(profiles, json_array_get(events, i));
    if (json_object_size(profiles) == 0)
        return reader_fail(reader, "not a CPU profile: no event of this trace holds samples of "
                                   "JavaScript; record the category "
                                   "disabled-by-default-v8.cpu_profiler");
    const char *key;
    json_t *profile;
    json_object_foreach (profiles, key, profile) {
        Stack owner = {.pid = get_id(profile, "pid"), .tid = get_id(profile, "tid")};
        if (!cpuprofile_add(reader, profile, owner))
            return false;
    }
    reader->profile->carries |= CARRIES_PIDS | CARRIES_TIDS;
    return true;
}
