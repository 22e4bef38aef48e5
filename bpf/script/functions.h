// The functions of scripts that the BPF program has met. They outlive their processes.
#pragma once

#include "bpf/output/namer.h"
#include "bpf/script/shared.h"

typedef struct ScriptFunctions ScriptFunctions;

// `namer` must outlive the result.
ScriptFunctions *script_functions_new(Namer *namer);
void script_functions_free(ScriptFunctions *functions);

void script_functions_add(ScriptFunctions *functions, const struct script_code_record *record);

// NULL if the frame's function has not arrived.
const Location *script_functions_locate(ScriptFunctions *functions,
                                        const struct script_frame *frame);
