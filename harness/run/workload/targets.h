// The workloads of one recording, and waiting for them.
#pragma once

#include "harness/run/workload/target.h"

typedef struct Targets Targets;

Targets *targets_new(Supervisor *supervisor);
void targets_free(Targets *targets);

// Takes `target` over.
void targets_add(Targets *targets, Target *target);
Target *targets_get(const Targets *targets, unsigned index);

unsigned targets_count(const Targets *targets);
unsigned targets_count_at(const Targets *targets, WorkloadStage stage);

// Whether a workload that we started leads this session.
bool targets_own_session(const Targets *targets, pid_t session);

bool targets_own_process(const Targets *targets, pid_t pid);

// That of the first, since such a case runs alone.
CostCase targets_cost_case(const Targets *targets);

bool targets_start(Targets *targets, const char *cgroup, GError **error);

// Lets them through the first gate until `jobs` of them are working.
void targets_put_to_work(Targets *targets, unsigned jobs);
void targets_release(Targets *targets);

// These return false if the run was interrupted.
bool targets_wait_for_event(Targets *targets, int64_t deadline_us);
bool targets_wait_while_any_at(Targets *targets, WorkloadStage stage);

// Stops noticing their ends: what we kill must not look as if it had died by itself.
void targets_abandon(Targets *targets);
