#pragma once

#include <stdbool.h>

// Writes the file of --truth, if there is one. A failure is reported on standard error.
bool ft_truth_write(void);

// Prints the outcome in one line on standard error.
void ft_truth_summarise(void);
