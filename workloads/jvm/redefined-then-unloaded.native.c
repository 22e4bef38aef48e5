#include "class-redefinition.native.c" // NOLINT(bugprone-suspicious-include): the same agent
