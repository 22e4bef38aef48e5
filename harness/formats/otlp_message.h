// One decoded message of OTLP profiles, added to a profile.
#pragma once

#include "harness/formats/otlp_layout.h"
#include "harness/formats/protobuf.h"

// What the messages of a file held so far.
typedef struct {
    bool has_cpu_profile;
    char other_type[64]; // of a profile that was left out
} OtlpContent;

bool otlp_message_add(Arena *arena, const Otlp__ProfilesData *data, OtlpLayout layout,
                      OtlpContent *content);
