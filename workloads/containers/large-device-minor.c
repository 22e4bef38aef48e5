// Two libraries lie on a device whose minor number is over 255, as on a host with many containers.
// stat packs such a number in another way than major << 8 | minor. The second is loaded after the
// main thread has exited: /proc/PID/map_files is gone then, so a profiler must open the file by its
// path, and compare its device with the mapping's.
// part early.so: -DLIBRARY=early
// part late.so: -DLIBRARY=late
#include "mounted.h"

#ifndef PART_LIBRARY
#include "../lifecycle/leader.h"

enum {
    LARGEST_SMALL_MINOR = 255
};

FT_SPINNER(spin_under_late_library)

static pthread_t leader;

static bool has_large_minor(const char *path)
{
    struct stat status;
    FT_CHECK(stat(path, &status) == 0);
    return minor(status.st_dev) > LARGEST_SMALL_MINOR;
}

// Each tmpfs takes the lowest number that is free. The small ones are given back at once.
static void mount_with_large_minor(const char *path)
{
    const char *fillers = make_folder("fillers"), *last = fillers;
    mount_or_skip("none", fillers, "tmpfs", NULL);
    for (int i = 0; i <= LARGEST_SMALL_MINOR && !has_large_minor(last); i++) {
        FT_CHECK(mkdir(last = ft_scratch("fillers/%d", i), 0755) == 0);
        mount_or_skip("none", last, "tmpfs", NULL);
    }
    FT_CHECK(mount(last, path, NULL, MS_BIND, NULL) == 0);
    FT_CHECK(umount2(fillers, MNT_DETACH) == 0);
    FT_PROVE(has_large_minor(path), "the device's minor number is small");
}

static FT_FRAME void outlive_leader(void *path)
{
    wait_for_exit(leader);
    Library library = library_load(path, "late");
    library_warm_up(library, "late");
    FT_PHASE ("late", rounds)
        library.call(spin_under_late_library, rounds);
    ft_finish();
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    if (geteuid() != 0)
        ft_skip("it needs root");
    enter_mount_namespace();
    mount_with_large_minor(make_folder("device"));
    const char *late = ft_copy(ft_part("late.so"), ft_scratch("device/liblate.so"));
    Library early =
        library_load(ft_copy(ft_part("early.so"), ft_scratch("device/libearly.so")), "early");
    ft_gate();
    library_warm_up(early, "early");
    FT_PHASE ("early", rounds)
        early.call(spin_under_mounted_library, rounds);
    leader = pthread_self();
    ft_thread(outlive_leader, (void *)late);
    pthread_exit(NULL);
}
#endif
