// A library lies in an overlay of two file systems, as in a container's image. stat gives it one
// device number, and the memory map another.
// part mounted.so: -DLIBRARY=mounted
#include "mounted.h"

#ifndef PART_LIBRARY
int main(int argc, char **argv)
{
    ft_start(argc, argv);
    if (geteuid() != 0)
        ft_skip("it needs root");
    enter_mount_namespace();
    const char *lower = make_folder("lower"), *upper = make_folder("upper");
    const char *merged = make_folder("merged");
    mount_or_skip("none", lower, "tmpfs", NULL);
    mount_or_skip("none", upper, "tmpfs", NULL);
    ft_copy(ft_part("mounted.so"), ft_scratch("lower/libmounted.so"));
    char *layers;
    FT_CHECK(asprintf(&layers, "lowerdir=%s:%s,xino=off", upper, lower) > 0);
    mount_or_skip("none", merged, "overlay", layers);
    work_in_mounted_library(ft_scratch("merged/libmounted.so"));
    ft_finish();
}
#endif
