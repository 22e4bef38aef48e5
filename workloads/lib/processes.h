#pragma once

// Lets the children exit, and reaps them.
void ft_children_release(void);

// Tells the parent that this child is done, and waits to be released.
void ft_child_linger(void);
