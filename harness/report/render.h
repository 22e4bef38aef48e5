// The text of each report. The caller frees it.
#pragma once

#include "harness/report/matrix.h"

GString *render_tap(const RunResult *run);
GString *render_junit(const RunResult *run);
GString *render_html(const Matrix *matrix);
GString *render_markdown(const Matrix *matrix);
