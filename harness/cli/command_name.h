// What to call a profiler that is known only by its command.
#pragma once

// The program, script, module or preloaded library that profiles, and not the `env`, shell or
// interpreter that starts it. Free it.
char *command_name(char *const *words);
