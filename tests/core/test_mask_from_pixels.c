/* Making masks from pixels and sheets, and reading them back. */
#include "support/check.h"

/* One letter a byte, indexed by HM_PIXELS value. The one-bit formats have none. */
static const char *const channel_orders[] = {"rgba", "bgra", "argb", "abgr", "rgb",
                                             "bgr",  "a",    "",     ""};

static bool solid_by_definition(const hm_pixels *image, const hm_mask_options *options, size_t x,
                                size_t y) {
    const char *order = channel_orders[image->format];
    const uint8_t *row = (const uint8_t *)image->data + y * image->stride_bytes;
    if (!*order) {
        size_t bit = image->format == HM_PIXELS_BITS_MSB ? 7 - x % 8 : x % 8;
        return (row[x / 8] >> bit & 1) * 255 > options->threshold;
    }
    uint32_t alpha = 255;
    uint32_t colour = 0;
    for (size_t i = 0; order[i]; i++) {
        uint32_t value = row[x * strlen(order) + i];
        alpha = order[i] == 'a' ? value : alpha;
        colour |= order[i] == 'r' ? value << 16 : order[i] == 'g' ? value << 8 : 0;
        colour |= order[i] == 'b' ? value : 0;
    }
    return alpha > options->threshold && !(options->use_key && colour == options->key);
}

static void check_random_image(dice *d, int32_t format) {
    static const uint8_t values[] = {0, 127, 128, 255};
    size_t bytes = strlen(channel_orders[format]);
    int32_t width = roll_int(d, 1, 150);
    int32_t height = roll_int(d, 1, 10);
    size_t row_bytes = bytes ? (size_t)width * bytes : ((size_t)width + 7) / 8;
    size_t stride = row_bytes + (size_t)roll_int(d, 0, 3);
    size_t size = stride * (size_t)(height - 1) + row_bytes;
    uint8_t *data = calloc(size, 1);
    for (size_t i = 0; i < size; i++) {
        data[i] = bytes ? values[roll_int(d, 0, 3)] : (uint8_t)roll_bits(d);
    }
    hm_pixels image = {data, width, height, stride, format};
    hm_mask_options options = {.size = sizeof options, .key = 0xFF7F00};
    options.threshold = values[roll_int(d, 0, 3)];
    options.use_key = bytes >= 3 && roll_chance(d, 0.4);
    int32_t left = roll_int(d, 0, width / 2);
    int32_t top = roll_int(d, 0, height - 1);
    options.region = (hm_region){left, top, width - left, height - top};

    hm_shape *mask = hm_mask_from_pixels(&image, &options, NULL);
    assert_int_equal(hm_mask_width(mask), width - left);
    assert_int_equal(hm_mask_height(mask), height - top);
    int64_t count = 0;
    for (int32_t y = top; y < height; y++) {
        for (int32_t x = left; x < width; x++) {
            bool solid = solid_by_definition(&image, &options, (size_t)x, (size_t)y);
            assert_int_equal(hm_mask_get(mask, x - left, y - top), solid);
            count += solid;
        }
    }
    assert_int_equal(hm_mask_count(mask), count);
    hm_shape_release(mask);
    free(data);
}

TEST(every_format_matches_its_definition_on_both_paths) {
    dice d = {1};
    for (int32_t round = 0; round < 1800; round++) {
        assert_true(hm_set_simd(round % 2 ? "auto" : "plain", NULL));
        check_random_image(&d, round % (int32_t)COUNT(channel_orders));
    }
}

/* `picture` is the rows one after another, and the mask is released. */
static void check_picture(hm_shape *mask, int32_t width, const char *picture) {
    uint8_t alpha[64];
    size_t size = strlen(picture);
    assert_int_equal(hm_mask_width(mask), width);
    assert_int_equal(hm_mask_height(mask) * width, size);
    assert_true(hm_mask_read(mask, NULL, alpha, 0, NULL));
    for (size_t i = 0; i < size; i++) {
        assert_int_equal(alpha[i], picture[i] == '#' ? 255 : 0);
    }
    hm_shape_release(mask);
}

static const hm_pixels hook = {"\1\1\1\1\0\0", 3, 2, 0, HM_PIXELS_ALPHA};

static hm_shape *hook_with(hm_mask_options options, hm_error *error) {
    return hm_mask_from_pixels(&hook, &options, error);
}

TEST(stored_turns_and_trimming_are_undone) {
    check_picture(hm_mask_from_pixels(&hook, NULL, NULL), 3, "####..");
    check_picture(hook_with((hm_mask_options){.stored = HM_STORED_CLOCKWISE}, NULL), 2, "#.#.##");
    check_picture(hook_with((hm_mask_options){.stored = HM_STORED_HALF_TURN}, NULL), 3, "..####");
    check_picture(hook_with((hm_mask_options){.stored = HM_STORED_COUNTERCLOCKWISE}, NULL), 2,
                  "##.#.#");
    check_picture(hook_with((hm_mask_options){.offset_x = 1}, NULL), 4, ".###.#..");
    check_picture(hook_with((hm_mask_options){.offset_y = 1, .width = 4, .height = 4}, NULL), 4,
                  "....###.#.......");
}

TEST(alpha_must_be_above_the_threshold) {
    const uint8_t rgba[] = {9, 9, 9, 0, 0, 0, 0, 1, 0, 0, 0, 2};
    check_picture(hm_mask_from_rgba(rgba, 3, 1, 0, 0, NULL), 3, ".##");
    check_picture(hm_mask_from_rgba(rgba, 3, 1, 0, 1, NULL), 3, "..#");
    check_picture(hm_mask_from_rgba(NULL, 0, 5, 0, 0, NULL), 0, "");
}

TEST(bad_images_are_named) {
    const uint8_t rgba[8] = {0};
    hm_error error;
    assert_null(hm_mask_from_rgba(NULL, 1, 1, 0, 0, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "rgba is NULL");
    assert_null(hm_mask_from_rgba(rgba, 1, -1, 0, 0, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "height is -1");
    assert_null(hm_mask_from_rgba(rgba, 2, 1, 7, 0, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "stride_bytes is 7");
    assert_null(hm_mask_from_rgba(rgba, 1, 2, (size_t)-4, 0, &error));
    assert_error(error, HM_ERROR_RANGE, "stride_bytes");
    assert_null(hm_mask_from_rgba(rgba, HM_MAX_SIDE + 1, 1, 0, 0, &error));
    assert_error(error, HM_ERROR_LIMIT, "width is 32769");
    assert_null(hm_mask_from_pixels(NULL, NULL, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "pixels is NULL");
    assert_null(hm_mask_from_pixels(&(hm_pixels){rgba, 1, 1, 0, 9}, NULL, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "format is 9");
    hm_mask_options keyed = {.use_key = true, .key = 0xFF000000};
    assert_null(hm_mask_from_pixels(&(hm_pixels){rgba, 1, 1, 0, HM_PIXELS_RGB}, &keyed, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "0xRRGGBB");
}

TEST(bad_options_are_named) {
    static const struct {
        hm_mask_options options;
        int32_t code;
        const char *text;
    } cases[] = {
        {{.use_key = true}, HM_ERROR_ARGUMENT, "no colour"},
        {{.region = {1, 0, 3, 2}}, HM_ERROR_RANGE, "not within the 3 x 2 image"},
        {{.region = {INT32_MAX, 0, INT32_MAX, 1}}, HM_ERROR_RANGE, "region"},
        {{.stored = 4}, HM_ERROR_ARGUMENT, "stored is 4"},
        {{.offset_y = -1}, HM_ERROR_ARGUMENT, "offset_y is -1"},
        {{.offset_x = INT32_MAX}, HM_ERROR_LIMIT, "width"},
        {{.width = -2}, HM_ERROR_ARGUMENT, "width is -2"},
        {{.offset_x = 1, .width = 3}, HM_ERROR_RANGE, "too little"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        hm_error error;
        assert_null(hook_with(cases[i].options, &error));
        assert_error(error, cases[i].code, cases[i].text);
    }
}

TEST(reading_past_the_edges_gives_clear_pixels) {
    hm_shape *mask = hm_mask_from_pixels(&hook, NULL, NULL);
    uint8_t alpha[6] = {7, 7, 7, 7, 7, 7};
    hm_error error;
    assert_true(hm_mask_read(mask, &(hm_region){-1, 1, 2, 2}, alpha, 3, NULL));
    assert_memory_equal(alpha, ((uint8_t[]){0, 255, 7, 0, 0, 7}), sizeof alpha);
    assert_false(hm_mask_read(mask, NULL, alpha, 2, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "stride_bytes is 2");
    assert_false(hm_mask_read(mask, NULL, NULL, 0, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "alpha is NULL");
    assert_false(hm_mask_read(mask, &(hm_region){0, 0, -1, 1}, alpha, 0, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "region.width");
    assert_false(hm_mask_read(mask, &(hm_region){INT32_MAX, 0, 2, 1}, alpha, 0, &error));
    assert_error(error, HM_ERROR_RANGE, "region");
    hm_shape_release(mask);
}

TEST(other_shapes_have_no_pixels) {
    hm_shape *rect = hm_rect(0, 0, 4, 4, NULL);
    hm_error error;
    assert_int_equal(hm_mask_width(rect) + hm_mask_height(NULL) + hm_mask_count(rect), 0);
    assert_false(hm_mask_get(rect, 0, 0));
    assert_false(hm_mask_read(rect, NULL, NULL, 0, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "not a mask");
    assert_false(hm_mask_read(NULL, NULL, NULL, 0, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "mask is NULL");
    hm_shape_release(rect);
}

TEST(sheets_are_chopped_by_grid_or_by_cell) {
    hm_sheet grid = {.columns = 3, .rows = 2, .margin = 2, .spacing = 1};
    hm_sheet cells = {.cell_width = 10, .cell_height = 5, .margin = 2, .spacing = 1};
    hm_region region;
    assert_int_equal(hm_sheet_frame_count(&grid, 36, 15, NULL), 6);
    assert_true(hm_sheet_frame_region(&grid, 36, 15, 5, &region, NULL));
    assert_memory_equal(&region, &((hm_region){24, 8, 10, 5}), sizeof region);
    assert_int_equal(hm_sheet_frame_count(&cells, 34, 13, NULL), 6);
    assert_int_equal(hm_sheet_frame_count(&cells, 33, 13, NULL), 4);
    check_picture(hm_mask_from_sheet(&hook, &(hm_sheet){.columns = 3, .rows = 1}, 1, NULL, NULL), 1,
                  "#.");
}

TEST(bad_sheets_are_named) {
    static const struct {
        hm_sheet sheet;
        const char *text;
    } cases[] = {
        {{.columns = 2, .rows = 1}, "2 columns does not divide the sheet's width of 3"},
        {{.columns = 1, .rows = 1, .margin = INT32_MAX}, "does not divide"},
        {{.cell_width = 1, .cell_height = 3}, "cell_height is 3"},
        {{.columns = 1}, "rows is 0"},
        {{.columns = 1, .rows = 1, .cell_width = 3}, "exactly one"},
        {{.columns = -1, .rows = 1}, "columns is -1"},
        {{.columns = 1, .rows = 1, .spacing = -1}, "spacing is -1"},
    };
    hm_error error;
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_null(hm_mask_from_sheet(&hook, &cases[i].sheet, 0, NULL, &error));
        assert_error(error, HM_ERROR_ARGUMENT, cases[i].text);
    }
    hm_sheet dots = {.cell_width = 1, .cell_height = 1};
    assert_null(hm_mask_from_sheet(&hook, &dots, 6, NULL, &error));
    assert_error(error, HM_ERROR_RANGE, "frame 6 is out of range: the sheet has 6 frames");
    assert_null(hm_mask_from_sheet(&hook, &dots, 0, &(hm_mask_options){.region.x = 1}, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "region");
    assert_null(hm_mask_from_sheet(NULL, &dots, 0, NULL, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "pixels is NULL");
    assert_int_equal(hm_sheet_frame_count(&dots, 1 << 16, 1 << 16, &error), 0);
    assert_error(error, HM_ERROR_LIMIT, "frames");
}

TEST(every_allocation_may_fail) {
    static heap_watch watch;
    bool made = false;
    for (long call = 1; !made; call++) {
        hm_error error;
        watch = (heap_watch){.refuse_call = call};
        watch_heap(&watch);
        hm_shape *mask = hook_with((hm_mask_options){.stored = HM_STORED_HALF_TURN}, &error);
        made = mask != NULL;
        assert_true(made || error.code == HM_ERROR_MEMORY);
        hm_shape_release(mask);
        assert_int_equal(watch.live_blocks, 0);
    }
    watch_heap(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_matches_its_definition_on_both_paths),
        cmocka_unit_test(stored_turns_and_trimming_are_undone),
        cmocka_unit_test(alpha_must_be_above_the_threshold),
        cmocka_unit_test(bad_images_are_named),
        cmocka_unit_test(bad_options_are_named),
        cmocka_unit_test(reading_past_the_edges_gives_clear_pixels),
        cmocka_unit_test(other_shapes_have_no_pixels),
        cmocka_unit_test(sheets_are_chopped_by_grid_or_by_cell),
        cmocka_unit_test(bad_sheets_are_named),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
