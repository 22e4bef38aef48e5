// Which version of OTLP a message is in. No field says so, 1.10 renumbered the fields of a
// sample, and a message decodes cleanly under the wrong numbers.
#pragma once

#include "harness/formats/otlp.pb-c.h"
#include "lib/input/scan.h"

#include <jansson.h>

typedef enum {
    OTLP_UNKNOWN,
    OTLP_TOO_OLD, // 1.7 and earlier
    OTLP_1_8,     // and 1.9
    OTLP_1_10,    // and later
} OtlpLayout;

typedef struct {
    const int64_t *items;
    size_t count;
} OtlpNumbers;

typedef struct {
    OtlpNumbers values, attributes, links;
} OtlpSample;

OtlpSample otlp_layout_sample(const Otlp__Sample *sample, OtlpLayout layout);

// What the wire types of an encoded message prove, if anything.
OtlpLayout otlp_layout_of_encoding(Bytes message);

// JSON has names for numbers, so any version from 1.8 on decodes as OTLP_1_10.
OtlpLayout otlp_layout_of_json(json_t *message);

// The one layout under which the message makes sense, or OTLP_UNKNOWN. `matters` is set to whether
// the two read it differently.
OtlpLayout otlp_layout_of_content(const Otlp__ProfilesData *data, bool *matters);
