// A profiler that `streams`: it is started once, and serves one recording after another.
#pragma once

#include "harness/run/session/steps.h"

typedef struct Agent Agent;

// It is started by its first recording. `cgroup` may be NULL.
Agent *agent_new(Supervisor *supervisor, const RunSettings *settings, const Sampling *sampling,
                 const char *folder, const char *temp, const char *cgroup);

// Ends it, and all other children, if it still runs.
void agent_free(Agent *agent);

Profiler *agent_profiler(const Agent *agent); // borrowed

// Waits until all samples so far have arrived, and copies the new ones to the scene's folder.
Mishap agent_drain(Agent *agent, const Scene *scene);

// Kills what is left of the scene's workloads, and nothing of the agent.
void agent_end_workloads(Agent *agent, const Scene *scene);
