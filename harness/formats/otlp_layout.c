#include "harness/formats/otlp_layout.h"

#include "harness/formats/protobuf.h"

enum {
    // The way down to a sample: ResourceProfiles, ScopeProfiles, Profile, Sample.
    PROFILE_DEPTH = 3,
    SAMPLE_DEPTH = 4,
    MOST_ATTRIBUTES = 128,
};

OtlpSample otlp_layout_sample(const Otlp__Sample *sample, OtlpLayout layout)
{
    OtlpNumbers second = {sample->attribute_indices, sample->n_attribute_indices};
    OtlpNumbers third = {sample->link_index, sample->n_link_index};
    OtlpNumbers fourth = {sample->values, sample->n_values};
    if (layout == OTLP_1_8)
        return (OtlpSample){.values = second, .attributes = third, .links = fourth};
    return (OtlpSample){.attributes = second, .links = third, .values = fourth};
}

static OtlpLayout layout_of_field(int depth, const WireField *field)
{
    static const struct {
        int depth;
        uint32_t number;
        OtlpLayout layout;
    } length_prefixed[] = {
        {PROFILE_DEPTH, 3, OTLP_TOO_OLD}, // a table, where the time is now
        {PROFILE_DEPTH, 6, OTLP_TOO_OLD}, // the period's type, where the period is now
        {PROFILE_DEPTH, 8, OTLP_1_8},     // the profile's id
        {PROFILE_DEPTH, 12, OTLP_1_8},    // its attributes
        {SAMPLE_DEPTH, 3, OTLP_1_8},      // a link's index is never packed
        {SAMPLE_DEPTH, 4, OTLP_1_10},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(length_prefixed); i++)
        if (depth == length_prefixed[i].depth && field->number == length_prefixed[i].number)
            return length_prefixed[i].layout;
    return OTLP_UNKNOWN;
}

// Of several signs the oldest wins, since a sample of 1.7 looks like a later one.
static OtlpLayout layout_at_depth(Bytes message, int depth)
{
    OtlpLayout oldest = OTLP_UNKNOWN;
    for (WireField field; protobuf_next(&message, &field) == WIRE_FIELD;) {
        if (field.type != PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED)
            continue;
        bool leads_down = depth < SAMPLE_DEPTH && field.number == (depth == 0 ? 1 : 2);
        OtlpLayout sign =
            leads_down ? layout_at_depth(field.bytes, depth + 1) : layout_of_field(depth, &field);
        if (sign != OTLP_UNKNOWN && (oldest == OTLP_UNKNOWN || sign < oldest))
            oldest = sign;
    }
    return oldest;
}

OtlpLayout otlp_layout_of_encoding(Bytes message)
{
    return layout_at_depth(message, 0);
}

OtlpLayout otlp_layout_of_json(json_t *message)
{
    static const char *const way_down[] = {"resourceProfiles", "scopeProfiles", "profiles"};
    for (size_t i = 0; i < G_N_ELEMENTS(way_down); i++)
        message = json_array_get(json_object_get(message, way_down[i]), 0);
    bool is_old = json_is_array(json_object_get(message, "sampleType")) ||
                  json_object_get(message, "locationIndices") ||
                  json_object_get(message, "profile");
    return is_old ? OTLP_TOO_OLD : OTLP_1_10;
}

static bool has_unique_keys(const Otlp__Dictionary *dictionary, OtlpNumbers attributes)
{
    for (size_t i = 0; i < attributes.count; i++) {
        if ((uint64_t)attributes.items[i] >= dictionary->n_attribute_table || i > MOST_ATTRIBUTES)
            return false;
        for (size_t j = 0; j < i; j++)
            if (dictionary->attribute_table[attributes.items[i]]->key_strindex ==
                dictionary->attribute_table[attributes.items[j]]->key_strindex)
                return false;
    }
    return true;
}

static bool makes_sense(const Otlp__Dictionary *dictionary, const Otlp__Sample *message,
                        OtlpLayout layout)
{
    OtlpSample sample = otlp_layout_sample(message, layout);
    size_t times = message->n_timestamps_unix_nano;
    if (sample.links.count > 1 || (sample.links.count == 1 && (uint64_t)sample.links.items[0] >=
                                                                  MAX(dictionary->n_link_table, 1)))
        return false;
    if (times > 0 ? sample.values.count > 0 && sample.values.count != times
                  : sample.values.count == 0)
        return false;
    return has_unique_keys(dictionary, sample.attributes);
}

// A message under one layout.
typedef struct {
    const Otlp__Dictionary *dictionary;
    bool makes_sense;
    bool *is_used; // for each attribute of the dictionary
} Reading;

static void note_use(Reading *reading, int64_t attribute)
{
    if ((uint64_t)attribute < reading->dictionary->n_attribute_table)
        reading->is_used[attribute] = true;
}

static void try_samples(Reading *reading, const Otlp__Profile *profile, OtlpLayout layout,
                        bool *matters)
{
    for (size_t i = 0; i < profile->n_samples; i++) {
        const Otlp__Sample *sample = profile->samples[i];
        OtlpNumbers attributes = otlp_layout_sample(sample, layout).attributes;
        reading->makes_sense &= makes_sense(reading->dictionary, sample, layout);
        for (size_t j = 0; j < attributes.count; j++)
            note_use(reading, attributes.items[j]);
        *matters |= sample->n_attribute_indices || sample->n_link_index || sample->n_values;
    }
}

static bool uses_all_attributes(Reading *reading)
{
    const Otlp__Dictionary *dictionary = reading->dictionary;
    for (size_t i = 0; i < dictionary->n_location_table; i++)
        for (size_t j = 0; j < dictionary->location_table[i]->n_attribute_indices; j++)
            note_use(reading, dictionary->location_table[i]->attribute_indices[j]);
    for (size_t i = 0; i < dictionary->n_mapping_table; i++)
        for (size_t j = 0; j < dictionary->mapping_table[i]->n_attribute_indices; j++)
            note_use(reading, dictionary->mapping_table[i]->attribute_indices[j]);
    for (size_t i = 1; i < dictionary->n_attribute_table; i++)
        if (!reading->is_used[i])
            return false;
    return true;
}

typedef enum {
    FITS_NOT,
    FITS_LOOSELY, // a writer has no reason to send an attribute that nothing uses
    FITS_WELL,
} Fit;

static Fit fit_of(const Otlp__ProfilesData *data, OtlpLayout layout, bool *matters)
{
    g_autofree bool *is_used = g_new0(bool, data->dictionary->n_attribute_table + 1);
    Reading reading = {data->dictionary, true, is_used};
    for (size_t i = 0; i < data->n_resource_profiles; i++) {
        const Otlp__ResourceProfiles *resource = data->resource_profiles[i];
        for (size_t j = 0; j < resource->n_scope_profiles; j++)
            for (size_t k = 0; k < resource->scope_profiles[j]->n_profiles; k++)
                try_samples(&reading, resource->scope_profiles[j]->profiles[k], layout, matters);
    }
    return !reading.makes_sense            ? FITS_NOT
           : uses_all_attributes(&reading) ? FITS_WELL
                                           : FITS_LOOSELY;
}

OtlpLayout otlp_layout_of_content(const Otlp__ProfilesData *data, bool *matters)
{
    *matters = false;
    if (!data->dictionary)
        return OTLP_UNKNOWN;
    Fit old = fit_of(data, OTLP_1_8, matters), new = fit_of(data, OTLP_1_10, matters);
    return old == new ? OTLP_UNKNOWN : old > new ? OTLP_1_8 : OTLP_1_10;
}
