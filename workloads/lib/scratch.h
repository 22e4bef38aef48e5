#pragma once

#include <stdbool.h>

// Makes the folder unless it is there. On failure errno says why.
bool ft_scratch_make(void);

// Removes it, and the files that its leftover links stand for, unless --scratch named it.
void ft_scratch_remove(void);
