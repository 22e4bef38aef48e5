// What a profiler has cost in one case, over the rounds, and the verdicts on that.
#pragma once

#include "harness/judge/round.h"

typedef struct Account Account;

// It has no checks if the settings have no budgets.
Account *account_new(const JudgeSettings *settings, CostCase cost_case);
void account_free(Account *account);

bool account_has_check(const char *name);

void account_add_round(Account *account, const Round *round);

// Whether a figure is over its budget, and a longer round has to confirm that.
bool account_wants_round(const Account *account);

// Adds its figures and its checks.
void account_fill(const Account *account, CaseResult *result);
