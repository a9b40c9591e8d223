#include "support.h"

#include <stdio.h>

char *read_whole(const char *path, size_t *count) {
    const size_t largest = 65536;
    char *bytes = calloc(largest, 1);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    *count = fread(bytes, 1, largest, file);
    assert_int_equal(fclose(file), 0);
    assert_true(*count < largest);
    return bytes;
}

void assert_mask(hm_shape *mask, const char *rows) {
    assert_non_null(mask);
    char drawn[256] = "";
    size_t length = 0;
    assert_true((size_t)(hm_mask_width(mask) + 1) * (size_t)hm_mask_height(mask) < sizeof drawn);
    for (int32_t y = 0; y < hm_mask_height(mask); y++) {
        if (y > 0) {
            drawn[length++] = '/';
        }
        for (int32_t x = 0; x < hm_mask_width(mask); x++) {
            drawn[length++] = hm_mask_get(mask, x, y) ? '#' : '.';
        }
    }
    hm_shape_release(mask);
    assert_string_equal(drawn, rows);
}
