#pragma once

// Ends this process if another one has ended the case.
void ft_end_if_over(void);
