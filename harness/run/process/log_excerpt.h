// The part of a command's output that is worth showing in a message.
#pragma once

// The last dozen lines. If an earlier line reports an error, such as the one above a long
// backtrace, the first such line comes before them, with the two that follow it. `start` is how
// the output begins and `end` how it ends; they overlap unless it is long. Free the result.
char *log_excerpt(const char *start, const char *end);
