// What a result earns. docs/reports.md gives the rules in words.
#pragma once

#include "harness/model/result.h"

// A mean of earnings from 0 to 1.
typedef struct {
    double earned;
    unsigned count;
} Score;

// From 0 to 1; NAN for a case that says nothing about the profiler.
double score_of_case(const CaseResult *result);

// NAN is left out.
void score_add(Score *score, double earned);

// NAN if nothing was added.
double score_mean(Score score);

// Rounded down, so that 100 means faultless; -1 if nothing was added.
int score_percent(Score score);

// The part of a case's id before the slash. The caller frees it.
char *score_area_of(const char *case_id);
