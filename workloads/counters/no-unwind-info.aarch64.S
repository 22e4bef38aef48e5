#include "bare-spin.inc"

#ifdef PART_LIBRARY
BARE_SPIN spin_without_tables
BARE_SPIN warm_library_up
#endif
