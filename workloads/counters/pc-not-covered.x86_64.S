#include "bare-spin.inc"

BARE_SPIN spin_outside_tables
