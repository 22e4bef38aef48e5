#pragma once

// Waits until the other threads of ft_thread have done their work.
void ft_threads_wait(void);

// For a child of fork, which has none of them.
void ft_threads_forget(void);
