// Spins below 50, 200 and 2,000 frames of one recursive function. Most profilers have a limit on
// depth. Past it they must keep the sample and its leaf end, and should say that they cut it. A
// mistaken one drops the sample, keeps the root end, or shows recurse as if it were the root.
#include <flametest/workload.h>

static unsigned depth_reached;

#define DEFINE_LEAF(depth)                                                                         \
    static FT_FRAME void spin_at_depth_##depth(void)                                               \
    {                                                                                              \
        FT_PROVE(depth_reached == (depth), "the recursion is %u deep", depth_reached);             \
        FT_PHASE ("depth-" #depth, rounds)                                                         \
            FT_SPIN(rounds);                                                                       \
    }

DEFINE_LEAF(50)
DEFINE_LEAF(200)
DEFINE_LEAF(2000)

static FT_FRAME void recurse(unsigned depth, void (*leaf)(void))
{
    if (++depth_reached < depth)
        recurse(depth, leaf);
    else
        leaf();
    depth_reached--;
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    recurse(50, spin_at_depth_50);
    recurse(200, spin_at_depth_200);
    recurse(2000, spin_at_depth_2000);
    ft_finish();
}
