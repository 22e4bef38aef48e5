#include "harness/formats/otlp_message.h"

#include "harness/formats/labels.h"
#include "harness/formats/measures.h"
#include "harness/formats/otlp_errors.h"
#include "harness/formats/weights.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    size_t depth;
    const Frame *frames[]; // the innermost first
} Location;

typedef struct {
    Reader *reader;
    Arena *arena;
    const Otlp__Dictionary *dictionary;
    OtlpLayout layout;
    const Location **locations; // each is made when it is first needed
} Message;

typedef struct {
    const char *key, *text;
    int64_t number;
} Attribute;

static bool check_index(Message *message, const char *table, int64_t index, size_t count)
{
    return (index >= 0 && (uint64_t)index < count) ||
           reader_fail(message->reader, "%s %" PRId64 " is past the table of %zu", table, index,
                       count);
}

// Entry 0 of every table is empty, so a writer with no use for a table may leave it out.
#define ENTRY(message, table, index, empty)                                                        \
    ((index) == 0 && (message)->dictionary->n_##table##_table == 0 ? (empty)                       \
     : check_index(message, #table, index, (message)->dictionary->n_##table##_table)               \
         ? (message)->dictionary->table##_table[index]                                             \
         : NULL)

static const char *get_string(Message *message, int64_t index)
{
    return ENTRY(message, string, index, "");
}

static bool set_value(Message *message, const Otlp__AnyValue *value, Attribute *attribute)
{
    attribute->number = value ? value->int_value : 0;
    attribute->text = !value ? ""
                      : value->string_value_strindex
                          ? get_string(message, value->string_value_strindex)
                          : value->string_value;
    return attribute->key && attribute->text;
}

static bool get_attribute(Message *message, int64_t index, Attribute *attribute)
{
    static const Otlp__Attribute empty = OTLP__ATTRIBUTE__INIT;
    const Otlp__Attribute *entry = ENTRY(message, attribute, index, &empty);
    if (!entry)
        return false;
    attribute->key = get_string(message, entry->key_strindex);
    return set_value(message, entry->value, attribute);
}

// The text of the attribute with this key, "" if there is none, or NULL after an error.
static const char *find_attribute(Message *message, const int32_t *indices, size_t count,
                                  const char *key)
{
    for (size_t i = 0; i < count; i++) {
        Attribute attribute;
        if (!get_attribute(message, indices[i], &attribute))
            return NULL;
        if (strcmp(attribute.key, key) == 0)
            return attribute.text;
    }
    return "";
}

static const Module *get_module(Message *message, int32_t index)
{
    static const Otlp__Mapping empty = OTLP__MAPPING__INIT;
    static const char *const id_keys[] = {"process.executable.build_id.gnu",
                                          "process.executable.build_id.htlhash"};
    const Otlp__Mapping *mapping = ENTRY(message, mapping, index, &empty);
    if (!mapping)
        return NULL;
    Module module = {get_string(message, mapping->filename_strindex), "", mapping->memory_start,
                     mapping->memory_limit, mapping->file_offset};
    for (size_t i = 0; i < G_N_ELEMENTS(id_keys) && module.build_id && !*module.build_id; i++)
        module.build_id = find_attribute(message, mapping->attribute_indices,
                                         mapping->n_attribute_indices, id_keys[i]);
    return module.path && module.build_id ? reader_module(message->reader, &module) : NULL;
}

static bool describe_line(Message *message, const Otlp__Line *line, Frame *frame)
{
    static const Otlp__Function empty = OTLP__FUNCTION__INIT;
    const Otlp__Function *function = ENTRY(message, function, line->function_index, &empty);
    if (!function)
        return false;
    frame->function = get_string(message, function->name_strindex ? function->name_strindex
                                                                  : function->system_name_strindex);
    frame->file = get_string(message, function->filename_strindex);
    frame->line = line->line;
    return frame->function && frame->file;
}

static const Frame *abort_frame(Reader *reader, uint64_t code)
{
    g_autofree char *name = otlp_errors_frame_name(code);
    return reader_frame(reader, &(Frame){.function = name});
}

static const Location *make_location(Message *message, const Otlp__Location *entry)
{
    static const char *const machine_code[] = {"", "native", "kernel", "go", "rust", NULL};
    const char *type = find_attribute(message, entry->attribute_indices, entry->n_attribute_indices,
                                      "profile.frame.type");
    Frame frame = {.module = get_module(message, entry->mapping_index)};
    size_t depth = MAX(entry->n_lines, 1);
    Location *location =
        arena_alloc(message->arena, sizeof *location + depth * sizeof *location->frames);
    if (!type || !frame.module || !location)
        return NULL;
    if (strcmp(type, "abort-marker") == 0) {
        location->depth = 1;
        location->frames[0] = abort_frame(message->reader, entry->address);
        return location->frames[0] ? location : NULL;
    }
    frame.address = g_strv_contains(machine_code, type) ? entry->address : 0;
    for (; location->depth < depth; location->depth++) {
        size_t i = location->depth;
        frame.flags =
            (i + 1 < depth ? FRAME_INLINED : 0) | (strcmp(type, "kernel") == 0 ? FRAME_KERNEL : 0);
        if ((i < entry->n_lines && !describe_line(message, entry->lines[i], &frame)) ||
            !(location->frames[i] = reader_frame(message->reader, &frame)))
            return NULL;
    }
    return location;
}

static bool push_stack(Message *message, int32_t stack_index)
{
    static const Otlp__Stack empty = OTLP__STACK__INIT;
    const Otlp__Dictionary *dictionary = message->dictionary;
    const Otlp__Stack *stack = ENTRY(message, stack, stack_index, &empty);
    for (size_t i = 0; stack && i < stack->n_location_indices; i++) {
        int32_t index = stack->location_indices[i];
        if (!check_index(message, "location", index, dictionary->n_location_table))
            return false;
        if (!message->locations[index])
            message->locations[index] = make_location(message, dictionary->location_table[index]);
        const Location *location = message->locations[index];
        if (!location || !reader_push_all(message->reader, location->frames, location->depth))
            return false;
    }
    return stack != NULL;
}

static void apply_attribute(Message *message, const Attribute *attribute, Stack *sample)
{
    message->reader->profile->carries |=
        labels_apply(sample, attribute->key, attribute->text, attribute->number);
}

static double sum_of(OtlpNumbers values)
{
    double sum = 0;
    for (size_t i = 0; i < values.count; i++)
        sum += values.items[i];
    return sum;
}

// What the values of a Profile are in.
typedef struct {
    uint64_t unit_ns; // 0 if they are counts
    double events_per_sample;
} Scale;

// With no values, each timestamp is a sample.
static bool add_sample(Message *message, const Otlp__Sample *entry, Stack sample, Scale scale,
                       Interval *interval)
{
    Reader *reader = message->reader;
    OtlpSample fields = otlp_layout_sample(entry, message->layout);
    for (size_t i = 0; i < fields.attributes.count; i++) {
        Attribute attribute;
        if (!get_attribute(message, fields.attributes.items[i], &attribute))
            return false;
        apply_attribute(message, &attribute, &sample);
    }
    g_autofree char *thread =
        sample.thread_name && sample.thread_name[0] == '[' ? g_strdup(sample.thread_name) : NULL;
    if (thread)
        reader->profile->carries |= labels_apply_thread(&sample, thread);
    if (scale.unit_ns > 0 && fields.values.count > 0) {
        weights_set_time(reader, &sample, sum_of(fields.values) * scale.unit_ns);
    } else {
        weights_settle(reader);
        sample.count = fields.values.count > 0 ? sum_of(fields.values) / scale.events_per_sample
                                               : entry->n_timestamps_unix_nano;
    }
    for (size_t i = 0; i < entry->n_timestamps_unix_nano; i++)
        timestamps_add(&sample.timestamps, entry->timestamps_unix_nano[i]);
    timestamps_merge(&interval->timestamps, &sample.timestamps);
    return push_stack(message, entry->stack_index) && reader_add(reader, sample, LEAF_FIRST);
}

static bool get_value_type(Message *message, const Otlp__ValueType *value_type, const char **type,
                           const char **unit)
{
    *type = get_string(message, value_type ? value_type->type_strindex : 0);
    *unit = get_string(message, value_type ? value_type->unit_strindex : 0);
    return *type && *unit;
}

// The Profiles of one scope that have the sample type of the highest rank so far.
typedef struct {
    GPtrArray *profiles;
    const char *type;
} Choice;

// The same samples may be in a scope several times: as counts, as events and as times.
typedef struct {
    Choice counts, times;
} CpuProfiles;

static void offer(Choice *choice, Otlp__Profile *profile, const char *type)
{
    if (choice->profiles->len == 0 || measures_rank(type) > measures_rank(choice->type)) {
        g_ptr_array_set_size(choice->profiles, 0);
        choice->type = type;
    }
    if (strcmp(type, choice->type) == 0)
        g_ptr_array_add(choice->profiles, profile);
}

static bool is_about_cpu(const char *type)
{
    return measures_type(type) == MEASURES_CPU || measures_type(type) == MEASURES_SAMPLES;
}

static bool sort_profile(Message *message, Otlp__Profile *profile, CpuProfiles *profiles,
                         OtlpContent *content)
{
    const char *type, *unit, *period_type, *period_unit;
    if (!get_value_type(message, profile->sample_type, &type, &unit) ||
        !get_value_type(message, profile->period_type, &period_type, &period_unit))
        return false;
    if (measures_type(type) == MEASURES_SAMPLES && measures_type(period_type) == MEASURES_OTHER) {
        type = period_type;
        unit = period_unit;
    }
    if (!is_about_cpu(type)) {
        g_snprintf(content->other_type, sizeof content->other_type, "'%.40s' (%.16s)", type, unit);
        return true;
    }
    content->has_cpu_profile = true;
    bool has_counts = measures_unit_ns(unit) == 0;
    if (is_about_cpu(period_type))
        weights_state_period(message->reader, measures_period_ns(profile->period, period_unit),
                             has_counts);
    if (profile->n_samples > 0)
        offer(has_counts ? &profiles->counts : &profiles->times, profile, type);
    return true;
}

// sort_profile() has checked the index.
static uint64_t unit_ns_of(Message *message, const Otlp__Profile *profile)
{
    return measures_unit_ns(
        get_string(message, profile->sample_type ? profile->sample_type->unit_strindex : 0));
}

// Each Profile has a period of its own.
static Scale take_scale(Message *message, const Otlp__Profile *profile)
{
    const char *type, *unit, *period_type, *period_unit;
    get_value_type(message, profile->sample_type, &type, &unit);
    get_value_type(message, profile->period_type, &period_type, &period_unit);
    Scale scale = {measures_unit_ns(unit),
                   measures_events_per_sample(type, period_type, period_unit, profile->period)};
    if (scale.unit_ns > 0 && is_about_cpu(period_type))
        weights_state_period(message->reader, measures_period_ns(profile->period, period_unit),
                             false);
    return scale;
}

static void widen_interval(Interval *interval, const Otlp__Profile *profile)
{
    int64_t start_ns = MIN(profile->time_unix_nano, INT64_MAX / 2);
    int64_t end_ns = start_ns + (int64_t)MIN(profile->duration_nano, INT64_MAX / 2);
    if (interval->start_ns != 0) {
        end_ns = MAX(end_ns, interval->start_ns + interval->duration_ns);
        start_ns = start_ns ? MIN(start_ns, interval->start_ns) : interval->start_ns;
    }
    interval->start_ns = start_ns;
    interval->duration_ns = profile->duration_nano ? end_ns - start_ns : interval->duration_ns;
}

static bool add_profiles(Message *message, const GPtrArray *profiles, Stack owner)
{
    Interval interval = {.pid = owner.pid};
    for (guint i = 0; i < profiles->len; i++) {
        const Otlp__Profile *profile = profiles->pdata[i];
        Scale scale = take_scale(message, profile);
        widen_interval(&interval, profile);
        for (size_t j = 0; j < profile->n_samples; j++)
            if (!add_sample(message, profile->samples[j], owner, scale, &interval))
                return false;
    }
    return profiles->len == 0 || reader_add_interval(message->reader, &interval);
}

static void add_time_column(Message *message, const GPtrArray *profiles, double samples)
{
    Timing *timing = &message->reader->profile->timing;
    timing->column_samples += profiles->len > 0 ? samples : 0;
    for (guint i = 0; i < profiles->len; i++) {
        const Otlp__Profile *profile = profiles->pdata[i];
        uint64_t unit_ns = unit_ns_of(message, profile);
        for (size_t j = 0; j < profile->n_samples; j++)
            timing->column_ns +=
                sum_of(otlp_layout_sample(profile->samples[j], message->layout).values) * unit_ns;
    }
}

static bool add_scope(Message *message, const Otlp__ScopeProfiles *scope, Stack owner,
                      OtlpContent *content)
{
    g_autoptr(GPtrArray) counts = g_ptr_array_new();
    g_autoptr(GPtrArray) times = g_ptr_array_new();
    CpuProfiles profiles = {{counts, ""}, {times, ""}};
    for (size_t i = 0; i < scope->n_profiles; i++)
        if (!sort_profile(message, scope->profiles[i], &profiles, content))
            return false;
    if (counts->len == 0 ||
        (measures_rank(profiles.counts.type) == 0 && measures_rank(profiles.times.type) > 0))
        return add_profiles(message, times, owner);
    weights_settle(message->reader);
    double samples_before = message->reader->profile->samples;
    if (!add_profiles(message, counts, owner))
        return false;
    add_time_column(message, times, message->reader->profile->samples - samples_before);
    return true;
}

static bool add_resource(Message *message, const Otlp__ResourceProfiles *resource,
                         OtlpContent *content)
{
    Stack owner = {0};
    for (size_t i = 0; resource->resource && i < resource->resource->n_attributes; i++) {
        const Otlp__KeyValue *pair = resource->resource->attributes[i];
        Attribute attribute = {.key = *pair->key ? pair->key
                                                 : get_string(message, pair->key_strindex)};
        if (!set_value(message, pair->value, &attribute))
            return false;
        apply_attribute(message, &attribute, &owner);
    }
    for (size_t i = 0; i < resource->n_scope_profiles; i++)
        if (!add_scope(message, resource->scope_profiles[i], owner, content))
            return false;
    return true;
}

bool otlp_message_add(Arena *arena, const Otlp__ProfilesData *data, OtlpLayout layout,
                      OtlpContent *content)
{
    if (data->n_resource_profiles == 0)
        return true;
    if (!data->dictionary)
        return reader_fail(arena->reader, "the message has no dictionary; is the file cut short?");
    Message message = {
        .reader = arena->reader,
        .arena = arena,
        .dictionary = data->dictionary,
        .layout = layout,
        .locations = arena_alloc(arena, data->dictionary->n_location_table * sizeof(Location *)),
    };
    for (size_t i = 0; message.locations && i < data->n_resource_profiles; i++)
        if (!add_resource(&message, data->resource_profiles[i], content))
            return false;
    return message.locations != NULL;
}
