// For a program that is there before its profiler. A preloaded library starts in a constructor, so
// the case runs itself again as a child, and acts in .preinit_array, which comes earlier still.
// It is a child because a profiler may rightly decline to start in such a program.
#pragma once

#include <flametest/workload.h>

#include <stdio.h>
#include <stdlib.h>

#define STEP_SETTING "FT_AFRESH="

// The case defines this. It runs in the child, before any constructor.
static void before_profiler_starts(const char *step);

// As the launcher gave it, without what a profiler has added to mark the process as its own.
static char **first_environment;

static void before_constructors(int argc, char **argv, char **environment)
{
    (void)argc, (void)argv;
    first_environment = environment;
    if (*environment && strncmp(*environment, STEP_SETTING, strlen(STEP_SETTING)) == 0)
        before_profiler_starts(*environment + strlen(STEP_SETTING));
}

__attribute__((section(".preinit_array"), used)) static __typeof__(before_constructors) *preinit =
    before_constructors;

// As ft_exec, for a child that has just been forked.
static inline FT_NORETURN void exec_afresh(const char *step)
{
    size_t count = 0;
    while (first_environment[count])
        count++;
    char **environment = calloc(count + 2, sizeof *environment);
    FT_CHECK(environment && asprintf(environment, STEP_SETTING "%s", step) > 0);
    memcpy(environment + 1, first_environment, count * sizeof *environment);
    ft_exec_with(ft_program(), step, environment);
}

// Runs the child to its end, which must be an exit with 0.
static inline void run_afresh(const char *step)
{
    ft_no_warm_up();
    pid_t child = ft_fork(step);
    if (child == 0)
        exec_afresh(step);
    ft_reap(child);
}
