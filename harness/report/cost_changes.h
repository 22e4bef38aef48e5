// Which of a profiler's costs moved between two runs by more than their noise.
#pragma once

#include "harness/report/matrix.h"

typedef void (*CostChangeFound)(const char *cost, const char *detail, void *data);

void cost_changes_find(const Matrix *matrix, const Column *older, const Column *newer,
                       CostChangeFound found, void *data);
