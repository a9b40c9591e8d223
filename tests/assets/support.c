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

void assert_drawn(hm_shape *shape, double x, double y, const char *rows) {
    assert_non_null(shape);
    char drawn[256] = "";
    assert_true(strlen(rows) < sizeof drawn);
    hm_shape *probe = hm_point(x + 0.5, y + 0.5, NULL);
    hm_pose at = hm_pose_at(0, 0);
    for (size_t i = 0; rows[i]; i++) {
        bool ends_row = rows[i] == '/';
        drawn[i] = *(ends_row ? "/" : hm_overlaps(shape, NULL, probe, &at) ? "#" : ".");
        at = ends_row ? hm_pose_at(0, at.y + 1) : hm_pose_at(at.x + 1, at.y);
    }
    hm_shape_release(probe);
    hm_shape_release(shape);
    assert_string_equal(drawn, rows);
}

void assert_extent(hm_shape *shape, hm_box bounds, double area) {
    hm_box got = {0};
    double got_area = -1;
    hm_shape_bounds(shape, NULL, &got, NULL);
    assert_true(hm_shape_area(shape, NULL, &got_area, NULL));
    hm_shape_release(shape);
    assert_near(got.x, bounds.x, 0.01);
    assert_near(got.y, bounds.y, 0.01);
    assert_near(got.width, bounds.width, 0.01);
    assert_near(got.height, bounds.height, 0.01);
    assert_near(got_area, area, 0.02);
}

hm_assets *assets;

int open_cache(void **state) {
    (void)state;
    assets = hm_assets_new(NULL, NULL);
    return assets ? 0 : -1;
}

int close_cache(void **state) {
    (void)state;
    hm_assets_free(assets);
    return 0;
}

void add_text(const char *path, const char *text) {
    assert_true(hm_assets_add(assets, path, text, strlen(text), NULL));
}

void assert_text_refused(const char *folder, const char *text, int32_t code, const char *message) {
    static int count;
    char path[4096];
    (void)snprintf(path, sizeof path, "%s%s/%d-bad", FIXTURES, folder, ++count);
    add_text(path, text);
    hm_error error;
    assert_int_equal(hm_assets_load(assets, path, &error), 0);
    assert_error(error, code, message);
}

bool tally(hm_shape *shape, double *sum) {
    hm_box box = {0};
    hm_shape_bounds(shape, NULL, &box, NULL);
    *sum += 1 + box.x + 3 * box.y + 5 * box.width + 7 * box.height;
    hm_shape_release(shape);
    return shape != NULL;
}

bool use_file(const char *path, double *sum, hm_error *error) {
    int32_t kind = hm_assets_load(assets, path, error);
    const hm_atlas *atlas = kind == HM_FILE_ATLAS ? hm_assets_atlas(assets, path, NULL) : NULL;
    const hm_map *map = kind == HM_FILE_MAP ? hm_assets_map(assets, path, NULL) : NULL;
    bool made = kind != 0;
    *sum = 0;
    for (int32_t i = 0; made && i < hm_atlas_frame_count(atlas); i++) {
        made = tally(hm_frame_mask(hm_atlas_frame(atlas, i), NULL, error), sum);
    }
    for (int32_t i = 0; made && i < 3 * hm_map_layer_count(map); i++) {
        hm_layer_options options = {.solid = i % 3};
        made = tally(hm_layer_shape(hm_map_layer(map, i / 3), &options, error), sum);
    }
    return made;
}
