// Reading runtime.yaml, which describes a language and, if it names a control, a runtime.
// docs/architecture.md has the keys.
#pragma once

#include "harness/model/runtime.h"
#include "harness/suite/yaml_tree.h"

// Adds those of `workloads`/lib/*/ to the runtimes and languages. A copy of one that has been read
// is passed over.
bool manifests_load(const char *workloads, GError **error);

// Adds ours, and those of these suites, which may be NULL.
bool manifests_load_all(const char *const *suites, GError **error);

// The folder of a suite's workloads. Free it.
char *manifests_workloads_of(const char *suite);

// The runtime that a text in another file names. The field is a const Runtime *.
bool manifests_read_runtime(const YamlNode *value, void *field, GError **error);
