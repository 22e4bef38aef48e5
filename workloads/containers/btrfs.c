// A library lies in btrfs, where stat gives the device number of the subvolume, and the memory map
// that of the file system.
// part mounted.so: -DLIBRARY=mounted
#include "mounted.h"

#ifndef PART_LIBRARY
#include <fcntl.h>
#include <linux/loop.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/wait.h>

enum {
    IMAGE_BYTES = 32 << 20
};

static int make_image(void)
{
    const char *path = ft_scratch("image");
    int image = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600), status;
    FT_CHECK(image >= 0 && ftruncate(image, IMAGE_BYTES) == 0);
    char *command[] = {"mkfs.btrfs", "--quiet", "--mixed", (char *)path, NULL};
    pid_t pid;
    if (posix_spawnp(&pid, *command, NULL, NULL, command, (char *[]){NULL}) != 0)
        ft_skip("it needs mkfs.btrfs: install btrfs-progs");
    FT_PROVE(TEMP_FAILURE_RETRY(waitpid(pid, &status, 0)) == pid && status == 0,
             "mkfs.btrfs failed");
    return image;
}

// The device is freed with its last user. Another program may take a free one first.
static const char *attach_loop_device(int image)
{
    static char path[32];
    struct loop_config config = {.fd = image, .info.lo_flags = LO_FLAGS_AUTOCLEAR};
    int control = open("/dev/loop-control", O_RDWR | O_CLOEXEC), device;
    do {
        snprintf(path, sizeof path, "/dev/loop%d", ioctl(control, LOOP_CTL_GET_FREE));
        device = open(path, O_RDWR | O_CLOEXEC);
        if (device >= 0 && ioctl(device, LOOP_CONFIGURE, &config) == 0)
            return path;
    } while (errno == EBUSY && close(device) == 0);
    ft_skip("it needs a loop device: %s", strerror(errno));
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    if (geteuid() != 0)
        ft_skip("it needs root");
    enter_mount_namespace();
    const char *volume = make_folder("volume");
    mount_or_skip(attach_loop_device(make_image()), volume, "btrfs", NULL);
    work_in_mounted_library(ft_copy(ft_part("mounted.so"), ft_scratch("volume/libmounted.so")));
    ft_finish();
}
#endif
