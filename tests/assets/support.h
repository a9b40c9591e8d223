/* What the tests of the loaders share. */
#ifndef TESTS_ASSETS_SUPPORT_H
#define TESTS_ASSETS_SUPPORT_H

#include "support/check.h"

#include <hitmask/assets.h>

/* A file's bytes, with a 0 after them. Free them. */
char *read_whole(const char *path, size_t *count);

/* The mask has these rows, written as "#./##". Releases it. */
void assert_mask(hm_shape *mask, const char *rows);

#endif
