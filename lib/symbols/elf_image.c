#include "lib/symbols/elf_image.h"

#include <fcntl.h>
#include <unistd.h>

static ElfImage *image_new(Elf *elf, void *memory)
{
    ElfImage *image = g_new(ElfImage, 1);
    *image = (ElfImage){elf, memory};
    if (elf_kind(elf) == ELF_K_ELF)
        return image;
    elf_image_free(image);
    return NULL;
}

ElfImage *elf_image_open(const char *path)
{
    // The profiled program chooses these paths: opening a FIFO must not block us.
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return NULL;
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (fd < 0)
        return NULL;
    Elf *elf = elf_begin(fd, ELF_C_READ_MMAP, NULL);
    elf_cntl(elf, ELF_C_FDREAD);
    close(fd);
    return image_new(elf, NULL);
}

ElfImage *elf_image_take(void *memory, size_t size)
{
    return image_new(elf_memory(memory, size), memory);
}

void elf_image_free(ElfImage *image)
{
    if (!image)
        return;
    elf_end(image->elf);
    g_free(image->memory);
    g_free(image);
}
