// What a result earns. SCORE_RULE gives the rule in words, and stands beside every table of scores.
#pragma once

#include "harness/model/result.h"

#define SCORE_RULE                                                                                   \
    "Each case is one point, split over its checks so that a must check weighs twice a should. A "   \
    "profiler claims the part whose checks are not unsupported, and earns the part that passed; "    \
    "a "                                                                                             \
    "failed case earns nothing. \"Right\" is earned ÷ claimed. \"Claims\" is claimed ÷ the cases " \
    "in this report, so a case that a run lacks lowers it. Skipped and inconclusive cases are "      \
    "left "                                                                                          \
    "out, and both figures are rounded down."

// Points, of which a case has one.
typedef struct {
    double earned, claimed, possible;
} Score;

// It has no point at all if it says nothing about the profiler.
Score score_of_case(const CaseResult *result);

// Whether the check has a part of its case's point. Those that every case has would be free points.
bool score_counts_check(const CheckResult *check);

void score_add(Score *sum, Score more, double weight);

// Rounded down, so that 100 means faultless; -1 if nothing is claimed, or possible.
int score_percent_right(Score score);
int score_percent_claimed(Score score);

// The part of a case's id before the slash. The caller frees it.
char *score_area_of(const char *case_id);
