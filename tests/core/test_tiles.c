/* Tile grids, beside the groups that they stand for. */
#include "support/polygon_checks.h"

#include "shape/shape.h"

static void assert_bounds(const hm_shape *shape, hm_box want) {
    hm_box got;
    assert_true(hm_shape_bounds(shape, NULL, &got, NULL));
    assert_near(got.x, want.x, 1e-9);
    assert_near(got.y, want.y, 1e-9);
    assert_near(got.width, want.width, 1e-9);
    assert_near(got.height, want.height, 1e-9);
}

static double area_of(const hm_shape *shape) {
    double area;
    assert_true(hm_shape_area(shape, NULL, &area, NULL));
    return area;
}

static hm_tiles_options grid_of(int32_t columns, int32_t rows, const uint32_t *cells,
                                const hm_tile *tiles, size_t tile_count) {
    return (hm_tiles_options){.size = sizeof(hm_tiles_options),
                              .columns = columns,
                              .rows = rows,
                              .cell_width = 10,
                              .cell_height = 10,
                              .cells = cells,
                              .tiles = tiles,
                              .tile_count = tile_count};
}

TEST(flips_turn_a_tall_tile_on_its_bottom_left_corner) {
    /* By the three flags as a number: diagonal 1, y 2, x 4. */
    const hm_box wanted[8] = {{101, -18, 2, 4}, {102, 1, 4, 2}, {101, 4, 2, 4}, {102, 7, 4, 2},
                              {107, -18, 2, 4}, {124, 1, 4, 2}, {107, 4, 2, 4}, {124, 7, 4, 2}};
    hm_shape *mark = hm_rect(1, 2, 2, 4, NULL);
    hm_tile tile = {.id = 7, .shape = mark, .height = 30, .offset = {100, 0}};
    hm_tiles_options options = grid_of(1, 1, NULL, &tile, 1);
    options.editable = true;
    hm_shape *grid = hm_tiles(&options, NULL);
    for (uint32_t flips = 0; flips < 8; flips++) {
        assert_true(hm_tiles_set(grid, 0, 0, 7 | flips * HM_TILE_FLIP_DIAGONAL, NULL));
        hm_shape *fixed = hm_shape_copy(grid, false, NULL);
        assert_bounds(grid, wanted[flips]);
        assert_bounds(fixed, wanted[flips]);
        hm_shape_release(fixed);
    }
    hm_shape_release(grid);
    hm_shape_release(mark);
}

TEST(an_oblong_mask_tile_keeps_its_pixels_under_each_flip) {
    hm_shape *art =
        hm_mask_from_pixels(&(hm_pixels){"\x7F\x03\x01", 7, 3, 0, HM_PIXELS_BITS_LSB}, NULL, NULL);
    hm_shape *dot = hm_circle(0.5, 0.5, 0.25, NULL);
    for (uint32_t flips = 0; flips < 8; flips++) {
        uint32_t cell = 1 | flips * HM_TILE_FLIP_DIAGONAL;
        hm_tiles_options options = grid_of(1, 1, &cell, &(hm_tile){.id = 1, .shape = art}, 1);
        hm_shape *grid = hm_tiles(&options, NULL);
        hm_pose within;
        assert_ptr_equal(hm_shape_member(grid, 0, &within, NULL), art);
        for (int y = 0; y < 10; y++) {
            for (int x = 0; x < 10; x++) {
                hm_pose at = hm_pose_at(x, y);
                assert_int_equal(hm_overlaps(dot, &at, grid, NULL),
                                 hm_overlaps(dot, &at, art, &within));
            }
        }
        hm_shape_release(grid);
    }
    hm_shape_release(dot);
    hm_shape_release(art);
}

TEST(unlisted_ids_are_whole_cells_or_nothing) {
    const uint32_t cells[] = {1, 2, HM_TILE_FLIP_X, 2};
    hm_tiles_options options = grid_of(2, 2, cells, &(hm_tile){.id = 1}, 1);
    for (int empty = 0; empty < 2; empty++) {
        options.unlisted_empty = empty;
        hm_shape *grid = hm_tiles(&options, NULL);
        hm_shape *copy = hm_shape_copy(grid, true, NULL);
        assert_near(area_of(grid), empty ? 100 : 300, 1e-9);
        assert_near(area_of(copy), area_of(grid), 1e-9);
        assert_false(grid->self_overlaps || copy->self_overlaps);
        assert_true(hm_tiles_set(copy, 1, 1, 0, NULL));
        assert_int_equal(hm_tiles_get(copy, 1, 1), 0);
        assert_int_equal(hm_tiles_get(grid, 1, 1), 2);
        assert_int_equal(hm_tiles_get(grid, 2, 0), 0);
        hm_shape_release(copy);
        hm_shape_release(grid);
    }
}

TEST(flush_tiles_have_no_seam) {
    hm_tiles_options options = grid_of(2, 2, (uint32_t[]){1, 1, 1, 1}, NULL, 0);
    options.cell_width = options.cell_height = 0.1;
    options.origin = vec(0.2, 0.2);
    hm_shape *grid = hm_tiles(&options, NULL);
    hm_shape *joint = hm_point(0.3, 0.3, NULL);
    assert_true(hm_encloses(grid, NULL, joint, NULL));
    hm_shape_release(joint);
    hm_shape_release(grid);
}

TEST(a_grid_sees_edits_to_a_tile) {
    hm_shape *mask = hm_mask_new(10, 10, NULL);
    hm_tile tile = {.id = 1, .shape = mask};
    hm_tiles_options options = grid_of(2, 1, (uint32_t[]){1, 1}, &tile, 1);
    hm_shape *grid = hm_tiles(&options, NULL);
    assert_true(hm_mask_set(mask, 3, 4, true, NULL, NULL));
    assert_bounds(grid, (hm_box){3, 4, 11, 1});
    hm_shape_release(grid);
    hm_shape_release(mask);
}

enum {
    COLUMNS = 70,
    ROWS = 9
};

static hm_shape *group_of_cells(const hm_shape *grid) {
    static const hm_shape *members[COLUMNS * ROWS];
    static hm_pose poses[COLUMNS * ROWS];
    size_t count = 0;
    for (int32_t i = 0; i < hm_shape_member_count(grid); i++) {
        members[count] = hm_shape_member(grid, i, &poses[count], NULL);
        count += members[count] != NULL;
    }
    return hm_group(members, poses, count, NULL);
}

TEST(an_edited_grid_answers_as_the_group_of_its_cells) {
    dice d = {1};
    hm_shape *slope = hm_polygon((hm_vec[]){{0, 10}, {10, 0}, {10, 10}}, 3, NULL);
    hm_shape *probe = hm_rect(0, 0, 13, 6, NULL);
    hm_tile tiles[] = {{.id = 2, .shape = slope}, {.id = 1, .width = 25, .offset = {3, -4}}};
    hm_tiles_options options = grid_of(COLUMNS, ROWS, NULL, tiles, 2);
    options.editable = true;
    hm_shape *grid = hm_tiles(&options, NULL);
    assert_true(hm_tiles_columns(grid) == COLUMNS && hm_tiles_rows(grid) == ROWS);
    for (int round = 0; round < 600; round++) {
        int32_t column = roll_int(&d, 0, COLUMNS - 1);
        int32_t row = roll_int(&d, 0, ROWS - 1);
        uint32_t cell = (uint32_t)roll_bits(&d) & 0xE0000003U;
        assert_true(hm_tiles_set(grid, column, row, cell, NULL));
        hm_shape *group = group_of_cells(grid);
        hm_pose at = hm_pose_make(10 * column, 10 * row, roll(&d, 0, 7), 1, 1, 5, 5);
        assert_int_equal(hm_relate(grid, NULL, probe, &at, NULL),
                         hm_relate(group, NULL, probe, &at, NULL));
        hm_shared_result got;
        hm_shared_result want;
        hm_error errors[2];
        hm_shared(grid, NULL, probe, &at, &got, &errors[0]);
        hm_shared(group, NULL, probe, &at, &want, &errors[1]);
        assert_true(errors[0].code == HM_OK && errors[1].code == HM_OK);
        assert_near(got.area, want.area, 1e-6);
        hm_shape_release(group);
    }
    hm_shape_release(grid);
    hm_shape_release(probe);
    hm_shape_release(slope);
}

static void assert_refused(hm_tiles_options options, int32_t code, const char *text) {
    hm_error error;
    assert_null(hm_tiles(&options, &error));
    assert_error(error, code, text);
}

TEST(bad_options_are_named) {
    assert_refused(grid_of(-1, 1, NULL, NULL, 0), HM_ERROR_ARGUMENT, "columns is -1");
    assert_refused(grid_of(1, HM_MAX_SIDE + 1, NULL, NULL, 0), HM_ERROR_LIMIT, "rows");
    assert_refused(grid_of(HM_MAX_SIDE, HM_MAX_SIDE, NULL, NULL, 0), HM_ERROR_LIMIT, "cells");
    assert_refused(grid_of(1, 1, NULL, NULL, 1), HM_ERROR_ARGUMENT, "tiles is NULL");
    assert_refused(grid_of(1, 1, NULL, &(hm_tile){.id = 0}, 1), HM_ERROR_RANGE, "tiles[0].id");
    assert_refused(grid_of(1, 1, NULL, &(hm_tile){.id = 1, .width = -1}, 1), HM_ERROR_ARGUMENT,
                   "tiles[0].width");
    assert_refused(grid_of(1, 1, NULL, (hm_tile[]){{.id = 4}, {.id = 4}}, 2), HM_ERROR_ARGUMENT,
                   "id 4 twice");
    assert_refused((hm_tiles_options){.cell_height = 1}, HM_ERROR_ARGUMENT, "cell_width is 0");
    assert_refused((hm_tiles_options){.cell_width = NAN}, HM_ERROR_ARGUMENT, "cell_width");
    assert_refused((hm_tiles_options){.columns = 9, .cell_width = 1e9}, HM_ERROR_RANGE,
                   "cell_width");
}

TEST(bad_changes_are_named) {
    hm_error error;
    hm_tiles_options options = grid_of(0, 0, NULL, NULL, 0);
    hm_shape *fixed = hm_tiles(&options, NULL);
    hm_shape *editable = hm_shape_copy(fixed, true, NULL);
    hm_shape *point = hm_point(0, 0, NULL);
    assert_false(hm_intersects(editable, NULL, point, NULL));
    assert_false(hm_tiles_set(NULL, 0, 0, 1, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "tiles is NULL");
    assert_false(hm_tiles_set(point, 0, 0, 1, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "not a tile grid");
    assert_false(hm_tiles_set(fixed, 0, 0, 1, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "not editable");
    assert_false(hm_tiles_set(editable, 0, 0, 1, &error));
    assert_error(error, HM_ERROR_RANGE, "cell (0, 0)");
    hm_shape_release(point);
    hm_shape_release(editable);
    hm_shape_release(fixed);
}

static bool make_grid(void *options, hm_error *error) {
    hm_shape *grid = hm_tiles(options, error);
    bool good = grid != NULL;
    hm_shape_release(grid);
    return good;
}

TEST(any_allocation_may_fail) {
    hm_tiles_options options = grid_of(2, 1, (uint32_t[]){1, 2}, &(hm_tile){.id = 1}, 1);
    refuse_each_allocation(make_grid, &options);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flips_turn_a_tall_tile_on_its_bottom_left_corner),
        cmocka_unit_test(an_oblong_mask_tile_keeps_its_pixels_under_each_flip),
        cmocka_unit_test(unlisted_ids_are_whole_cells_or_nothing),
        cmocka_unit_test(flush_tiles_have_no_seam),
        cmocka_unit_test(a_grid_sees_edits_to_a_tile),
        cmocka_unit_test(an_edited_grid_answers_as_the_group_of_its_cells),
        cmocka_unit_test(bad_options_are_named),
        cmocka_unit_test(bad_changes_are_named),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
