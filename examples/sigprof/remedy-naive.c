// No remedy: the handler unwinds wherever the signal lands. It hangs when the interrupted code is
// halfway through taking a lock that the unwinder needs too.
#include "sigprof.h"

bool remedy_allows_sample(uintptr_t pc)
{
    (void)pc;
    return true;
}
