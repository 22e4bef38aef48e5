#pragma once

// `name` is one of the FT_GATE words.
void ft_pass_gate(const char *name);
