#include <flametest/workload.h>

FT_SPINNER(extension_spin)

FT_FRAME void extension_entry(unsigned long rounds)
{
    extension_spin(rounds);
}

FT_FRAME void extension_call_back(void (*callback)(unsigned long), unsigned long rounds)
{
    callback(rounds);
}
