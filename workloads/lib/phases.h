#pragma once

// Warms up a process or an image that is new to the profiler.
void ft_warm_up_process(void);
void ft_warm_up_early(void);
