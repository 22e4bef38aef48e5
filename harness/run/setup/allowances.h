// What this machine lets the user do that profilers and cases need, each found by trying it.
#pragma once

typedef struct {
    const char *name;
    // NULL if it is allowed. Else why not and what to do; free that.
    char *(*problem)(void);
} Allowance;

// Ends in a row of zeroes.
extern const Allowance allowances[];

// The value of kernel.perf_event_paranoid, or NULL. Free it.
char *allowances_paranoid_level(void);
