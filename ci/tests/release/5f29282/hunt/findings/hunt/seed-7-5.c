#include <flametest/walk.h>

FT_FRAME void path5_leaf(FtWalk *walk)
{
    FT_ENTER(walk);
    for (volatile char on_stack = 1; on_stack && --walk->turns;) continue;
    ft_leave(walk);
}

FT_FRAME void path5_a(FtWalk *walk)
{
    FT_ENTER(walk);
    path5_leaf(walk);
    __builtin_unreachable();
}

FT_FRAME void start_path5(void *unused)
{
    (void)unused;
    FtWalk walk = {.share = 1.00, .frames = 2, .first = path5_a};
    ft_walk(&walk);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    start_path5(NULL);
    ft_finish();
}
