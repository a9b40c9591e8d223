/* What the tests of the loaders share. */
#ifndef TESTS_ASSETS_SUPPORT_H
#define TESTS_ASSETS_SUPPORT_H

#include "support/check.h"

#include <hitmask/assets.h>

/* A file's bytes, with a 0 after them. Free them. */
char *read_whole(const char *path, size_t *count);

/* The mask has these rows, written as "#./##". Releases it. */
void assert_mask(hm_shape *mask, const char *rows);

/* The same for any shape, judged at the centres of the pixels from (x, y) on. */
void assert_drawn(hm_shape *shape, double x, double y, const char *rows);
/* The shape has these bounds and this area. Releases it. */
void assert_extent(hm_shape *shape, hm_box bounds, double area);

/* These give each test a new cache in `assets`. */
extern hm_assets *assets;
int open_cache(void **state);
int close_cache(void **state);
#define cache_test(name) cmocka_unit_test_setup_teardown(name, open_cache, close_cache)

void add_text(const char *path, const char *text);
/* A file with this text, in the fixtures' `folder`, is refused with this code and message. */
void assert_text_refused(const char *folder, const char *text, int32_t code, const char *message);

/* Adds a shape's bounds to a sum, and releases it. False for NULL. */
bool tally(hm_shape *shape, double *sum);
/* Makes every shape of a file, and sums them up. */
bool use_file(const char *path, double *sum, hm_error *error);

#endif
