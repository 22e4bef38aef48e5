#include "bad-rule.inc"
