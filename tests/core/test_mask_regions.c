/* Writing, reading and tracing a region of a mask, against doing so pixel by pixel. */
#include "support/grounds.h"

/* It may stick out of the mask, or miss it. */
static hm_region roll_region(dice *d) {
    hm_region region = {roll_int(d, -60, 130), 0, 0, 0};
    region.y = roll_int(d, -60, 130);
    region.width = roll_int(d, 0, 150);
    region.height = roll_int(d, 0, 150);
    return region;
}

static bool is_in_region(hm_region region, int32_t x, int32_t y) {
    return x >= region.x && x < region.x + region.width && y >= region.y &&
           y < region.y + region.height;
}

TEST(a_written_block_replaces_just_its_pixels) {
    static uint8_t rgba[150 * 150 * 4];
    for (uint64_t seed = 0; seed < 60; seed++) {
        dice d = {seed};
        hm_shape *mask = roll_ground(&d, GROUND_TERRAIN);
        hm_shape *before = hm_shape_copy(mask, false, NULL);
        hm_region block = roll_region(&d);
        hm_pixels pixels = {rgba, block.width, block.height, 0,
                            roll_int(&d, HM_PIXELS_RGBA, HM_PIXELS_BITS_LSB)};
        for (size_t i = 0; i < sizeof rgba; i++) {
            rgba[i] = (uint8_t)roll_bits(&d);
        }
        hm_shape *written =
            hm_mask_from_pixels(&pixels, &(hm_mask_options){.threshold = 100}, NULL);
        hm_shape *flipped = hm_mask_new(hm_mask_width(mask), hm_mask_height(mask), NULL);
        hm_region changed;
        assert_true(hm_mask_write(mask, block.x, block.y, &pixels, 100, &changed, NULL));
        for (int32_t y = 0; y < hm_mask_height(mask); y++) {
            for (int32_t x = 0; x < hm_mask_width(mask); x++) {
                bool solid = is_in_region(block, x, y)
                                 ? hm_mask_get(written, x - block.x, y - block.y)
                                 : hm_mask_get(before, x, y);
                assert_int_equal(hm_mask_get(mask, x, y), solid);
                hm_mask_set(flipped, x, y, solid != hm_mask_get(before, x, y), NULL, NULL);
            }
        }
        hm_box bounds;
        hm_error error;
        hm_shape_bounds(flipped, NULL, &bounds, &error);
        assert_int_equal(error.code, HM_OK);
        assert_true(changed.x == bounds.x && changed.y == bounds.y &&
                    changed.width == bounds.width && changed.height == bounds.height);
        hm_shape_release(flipped);
        hm_shape_release(written);
        hm_shape_release(before);
        hm_shape_release(mask);
    }
}

TEST(a_ray_meets_what_was_written) {
    hm_shape *mask = hm_mask_new(200, 200, NULL);
    hm_hit hit;
    assert_true(
        hm_mask_write(mask, 150, 100, &(hm_pixels){"\1", 1, 1, 0, HM_PIXELS_ALPHA}, 0, NULL, NULL));
    assert_true(hm_ray((hm_vec){0, 100.5}, (hm_vec){200, 0}, mask, NULL, &hit, NULL));
    assert_near(hit.point.x, 150, 1e-9);
    hm_shape_release(mask);
}

TEST(a_region_is_read_as_its_pixels_are) {
    enum {
        STRIDE = 151,
        UNTOUCHED = 7
    };
    static uint8_t alpha[STRIDE * STRIDE];
    for (uint64_t seed = 0; seed < 40; seed++) {
        dice d = {seed};
        hm_shape *mask = roll_ground(&d, GROUND_TERRAIN);
        hm_region region = roll_region(&d);
        if (seed % 4 == 0) {
            assert_true(hm_mask_fill(mask, true, NULL, NULL));
        }
        memset(alpha, UNTOUCHED, sizeof alpha);
        assert_true(hm_mask_read(mask, &region, alpha, STRIDE, NULL));
        for (int32_t i = 0; i < STRIDE * STRIDE; i++) {
            int32_t x = region.x + i % STRIDE;
            int32_t y = region.y + i / STRIDE;
            assert_int_equal(alpha[i], is_in_region(region, x, y) ? 255 * hm_mask_get(mask, x, y)
                                                                  : UNTOUCHED);
        }
        hm_shape_release(mask);
    }
}

/* Frees both. */
static void assert_same_polygons(hm_polygons *got, hm_polygons *want) {
    assert_true(got && want);
    assert_int_equal(hm_polygons_count(got), hm_polygons_count(want));
    for (size_t i = 0; i < hm_polygons_count(want); i++) {
        const size_t *sizes[2];
        size_t rings[2];
        const hm_vec *corners[2] = {hm_polygons_get(got, i, &sizes[0], &rings[0]),
                                    hm_polygons_get(want, i, &sizes[1], &rings[1])};
        assert_int_equal(rings[0], rings[1]);
        assert_memory_equal(sizes[0], sizes[1], rings[0] * sizeof(size_t));
        size_t total = 0;
        for (size_t ring = 0; ring < rings[0]; ring++) {
            total += sizes[0][ring];
        }
        assert_memory_equal(corners[0], corners[1], total * sizeof(hm_vec));
    }
    hm_polygons_free(got);
    hm_polygons_free(want);
}

/* Releases both. */
static void assert_same_pieces(hm_shape *got, hm_shape *want) {
    assert_true(got && want);
    assert_int_equal(hm_shape_member_count(got), hm_shape_member_count(want));
    for (int32_t i = 0; i < hm_shape_member_count(want); i++) {
        hm_pose poses[2];
        assert_int_equal(hm_mask_count(hm_shape_member(got, i, &poses[0], NULL)),
                         hm_mask_count(hm_shape_member(want, i, &poses[1], NULL)));
        assert_memory_equal(&poses[0], &poses[1], sizeof *poses);
    }
    hm_shape_release(got);
    hm_shape_release(want);
}

TEST(a_region_is_traced_as_if_the_rest_were_clear) {
    for (uint64_t seed = 0; seed < 60; seed++) {
        dice d = {seed};
        hm_shape *mask = roll_ground(&d, GROUND_TERRAIN);
        hm_shape *part = hm_shape_copy(mask, true, NULL);
        hm_region region = roll_region(&d);
        for (int32_t y = 0; y < hm_mask_height(mask); y++) {
            for (int32_t x = 0; x < hm_mask_width(mask); x++) {
                hm_mask_set(part, x, y, is_in_region(region, x, y) && hm_mask_get(mask, x, y), NULL,
                            NULL);
            }
        }
        double tolerance = seed % 2 ? 1.2 : 0;
        assert_same_polygons(hm_mask_outlines_in(mask, &region, tolerance, NULL),
                             hm_mask_outlines(part, tolerance, NULL));
        assert_same_pieces(hm_mask_pieces_in(mask, &region, seed % 2, NULL),
                           hm_mask_pieces(part, seed % 2, NULL));
        hm_shape_release(part);
        hm_shape_release(mask);
    }
}

TEST(refused_memory_and_bad_arguments_are_named) {
    heap_watch watch = {0};
    dice d = {1};
    hm_error error;
    watch_heap(&watch);
    hm_shape *mask = roll_ground(&d, GROUND_TERRAIN);
    hm_region region = {10, 10, 40, 40};
    for (long call = 1; watch.calls >= watch.refuse_call; call++) {
        watch.refuse_call = watch.calls + call;
        hm_polygons *outlines = hm_mask_outlines_in(mask, &region, 1, &error);
        hm_shape *pieces = outlines ? hm_mask_pieces_in(mask, &region, false, &error) : NULL;
        assert_true(pieces ? watch.calls < watch.refuse_call : error.code == HM_ERROR_MEMORY);
        hm_polygons_free(outlines);
        hm_shape_release(pieces);
    }
    assert_null(hm_mask_pieces_in(mask, &(hm_region){0, 0, -1, 1}, false, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "region.width");
    assert_false(hm_mask_write(mask, 0, 0, &(hm_pixels){.width = 2, .height = 2}, 0, NULL, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "pixels.data is NULL");
    assert_true(hm_mask_write(mask, INT32_MAX, INT32_MIN,
                              &(hm_pixels){&region, 2, 2, 0, HM_PIXELS_ALPHA}, 0, &region, &error));
    assert_int_equal(region.width, 0);
    hm_shape_release(mask);
    watch_heap(NULL);
    assert_int_equal(watch.live_blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_written_block_replaces_just_its_pixels),
        cmocka_unit_test(a_ray_meets_what_was_written),
        cmocka_unit_test(a_region_is_read_as_its_pixels_are),
        cmocka_unit_test(a_region_is_traced_as_if_the_rest_were_clear),
        cmocka_unit_test(refused_memory_and_bad_arguments_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
