// The files that fixtures/build makes, and cmocka.
#pragma once

#include "lib/symbols/elf_image.h"
#include "lib/symbols/symbols.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

typedef struct {
    ElfImage *image;
    Symbols *symbols; // with NAME.root as its process's root
} Fixture;

char *fixture_path(const char *name);
Fixture fixture_open(const char *name);
void fixture_close(Fixture *fixture);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fixture, fixture_close)

// The value of a symbol in that file's .symtab.
uint64_t fixture_address(const char *name, const char *symbol);

// Fails with the row's name unless the two are equal; either may be NULL.
void expect_name(const char *row, const char *found, const char *expected);
