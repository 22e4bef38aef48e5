// Exceptions are thrown through destructors in a loop. The time is spent in the C++ unwinder, which
// takes the locks that an in-process profiler needs, and rewrites its own return address.
#include <flametest/workload.h>

static unsigned long destroyed;

struct Guard {
    FT_FRAME ~Guard()
    {
        destroyed++;
    }
};

extern "C" FT_FRAME void throw_from_depth(int depth)
{
    const Guard guard;
    if (depth == 0)
        throw 0;
    if (depth > 0)
        throw_from_depth(depth - 1);
}

extern "C" FT_FRAME void catch_often(unsigned long rounds)
{
    for (; rounds > 0; rounds--) {
        try {
            throw_from_depth(4);
        } catch (int) {
            continue;
        }
    }
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    FT_PHASE ("throwing", rounds)
        catch_often(rounds);
    FT_PROVE(destroyed > 0, "no destructor ran");
    ft_finish();
}
