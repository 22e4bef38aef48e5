// The codes by which opentelemetry-ebpf-profiler says why a stack stops short.
#pragma once

#include <stdint.h>

// "[unwind-error:REASON]". Free it.
char *otlp_errors_frame_name(uint64_t code);
