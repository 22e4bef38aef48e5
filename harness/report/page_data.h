// The matrix as the JSON that the page's scripts draw. They decide no verdict and no score.
#pragma once

#include "harness/report/matrix.h"

#include <jansson.h>

// Every string in it is printable.
json_t *page_data_from_matrix(const Matrix *matrix);
