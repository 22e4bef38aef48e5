#include "bpf/process/mapped_file.h"

#include "lib/files.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <linux/fs.h>
#include <linux/magic.h>
#include <sys/auxv.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

typedef struct {
    FileId wanted;
    int fd;
    int obstacle; // EACCES or EMFILE if a try met one, else ENOENT
} Search;

static void find_own_region(void *context, const Region *region)
{
    Region *own = context;
    if (region->start == own->start)
        own->file = region->file;
}

// Some file systems tell stat one identity and the list of mappings another.
static FileId identity_when_mapped(int fd, const struct stat *status)
{
    Region own = {.file = {status->st_dev, status->st_ino, 0}};
    struct statfs system;
    if (fstatfs(fd, &system) != 0 ||
        (system.f_type != OVERLAYFS_SUPER_MAGIC && system.f_type != BTRFS_SUPER_MAGIC))
        return own.file;
    void *page = mmap(NULL, 1, PROT_READ, MAP_PRIVATE, fd, 0);
    if (page != MAP_FAILED) {
        own.start = (uintptr_t)page;
        procfs_read_regions(getpid(), find_own_region, &own);
        munmap(page, 1);
    }
    return own.file;
}

static bool has_identity(int fd, const FileId *wanted)
{
    struct stat status;
    if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    if (status.st_dev != wanted->device || status.st_ino != wanted->inode) {
        FileId mapped = identity_when_mapped(fd, &status);
        return mapped.device == wanted->device && mapped.inode == wanted->inode;
    }
    long generation = 0;
    return wanted->generation == 0 || ioctl(fd, FS_IOC_GETVERSION, &generation) != 0 ||
           (uint32_t)generation == wanted->generation;
}

G_GNUC_PRINTF(2, 3) static bool try_path(Search *search, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *path = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    // Merely opening a device or a FIFO can have effects, so look first.
    struct stat status;
    errno = 0;
    int fd = stat(path, &status) == 0 && S_ISREG(status.st_mode)
                 ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY)
                 : -1;
    if (errno == EMFILE || errno == ENFILE)
        search->obstacle = EMFILE;
    else if ((errno == EACCES || errno == EPERM) && search->obstacle != EMFILE)
        search->obstacle = EACCES;
    if (fd >= 0 && has_identity(fd, &search->wanted))
        search->fd = fd;
    else if (fd >= 0)
        close(fd);
    return search->fd >= 0;
}

// Without privileges, this is the only way to a deleted library or a memfd.
static bool try_descriptors(Search *search, pid_t tid)
{
    g_autofree char *folder = g_strdup_printf("/proc/%d/fd", tid);
    g_autoptr(GArray) numbers = procfs_list_ids(folder);
    for (guint i = 0; i < numbers->len; i++)
        if (try_path(search, "%s/%d", folder, g_array_index(numbers, pid_t, i)))
            return true;
    return false;
}

int mapped_file_open(pid_t pid, pid_t tid, const Region *region, char **root)
{
    Search search = {.wanted = region->file, .fd = -1, .obstacle = ENOENT};
    *root = NULL;
    if (try_path(&search, "%s", region->path))
        return search.fd;
    tid = procfs_live_thread(pid, tid);
    if (try_path(&search, "/proc/%d/map_files/%" PRIx64 "-%" PRIx64, tid, region->start,
                 region->end) ||
        try_path(&search, "/proc/%d/root%s", tid, region->path) ||
        try_path(&search, "/proc/%d/exe", tid) || try_descriptors(&search, tid))
        *root = g_strdup_printf("/proc/%d/root", tid);
    else
        errno = search.obstacle;
    return search.fd;
}

int mapped_file_copy_vdso(pid_t pid, pid_t tid, const Region *region)
{
    size_t size = region->end - region->start;
    g_autofree void *image = g_malloc(size);
    // All 64-bit processes have the same one, and ours can always be read.
    uint64_t own = getauxval(AT_SYSINFO_EHDR);
    bool was_read =
        region->start > UINT32_MAX && own
            ? procfs_read_memory(getpid(), own, image, size)
            : procfs_read_memory(procfs_live_thread(pid, tid), region->start, image, size);
    int fd = was_read ? memfd_create("vdso", MFD_CLOEXEC) : -1;
    if (fd < 0 || files_write_all(fd, image, size))
        return fd;
    close(fd);
    return -1;
}
