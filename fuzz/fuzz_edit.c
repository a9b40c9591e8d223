/* A sequence of edits to a mask and to a tile grid that holds it, then tracing. */
#include "support/shape_input.h"

enum {
    WIDEST = 80,
    TALLEST = 24,
    MOST_EDITS = 24
};

static bool brush_mask(hm_shape *mask, const hm_shape *brush, shape_input *input,
                       hm_region *changed) {
    hm_pose pose = take_pose(input);
    return (take_byte(input) & 1 ? hm_mask_erase : hm_mask_paint)(mask, brush, &pose, changed,
                                                                  NULL);
}

static bool take_edit(hm_shape *mask, hm_shape *grid, shape_input *input, hm_region *changed) {
    int kind = take_byte(input) % 10;
    uint8_t first = take_byte(input);
    uint8_t second = take_byte(input);
    switch (kind) {
    case 0:
        return hm_mask_set(mask, first >> 1, second & 31, first & 1, changed, NULL);
    case 1:
        return hm_mask_fill(mask, first & 1, changed, NULL);
    case 2:
        return hm_mask_invert(mask, changed, NULL);
    case 3:
        return (first & 1 ? hm_mask_shrink : hm_mask_grow)(mask, take_number(input), changed, NULL);
    case 4:
        return hm_tiles_set(grid, first & 3, first >> 6,
                            (second | (uint32_t)second << 24) & 0xE0000003U, NULL);
    case 5:
        return brush_mask(mask, first & 1 ? mask : grid, input, changed);
    default: {
        hm_shape *brush = take_shape(input);
        bool done = brush_mask(mask, brush, input, changed);
        hm_shape_release(brush);
        return done;
    }
    }
}

static void check_edit(hm_shape *mask, hm_shape *grid, shape_input *input) {
    uint8_t before[TALLEST][WIDEST] = {{0}};
    REQUIRE(hm_mask_read(mask, NULL, &before[0][0], WIDEST, NULL));
    hm_region changed = {0};
    bool done = take_edit(mask, grid, input, &changed);
    int64_t count = 0;
    for (int32_t y = 0; y < TALLEST; y++) {
        for (int32_t x = 0; x < WIDEST; x++) {
            bool reported = done && x >= changed.x && x < changed.x + changed.width &&
                            y >= changed.y && y < changed.y + changed.height;
            bool solid = hm_mask_get(mask, x, y);
            REQUIRE(reported || solid == (before[y][x] != 0));
            count += solid;
        }
    }
    double area;
    REQUIRE(hm_shape_area(mask, NULL, &area, NULL) && fabs(area - (double)count) < 1e-6);
}

static void check_tracing(const hm_shape *mask, double tolerance) {
    hm_shape *pieces = hm_mask_pieces(mask, false, NULL);
    hm_polygons *outlines = hm_mask_outlines(mask, tolerance, NULL);
    REQUIRE(hm_polygons_count(outlines) == (size_t)hm_shape_member_count(pieces));
    for (size_t i = 0; i < hm_polygons_count(outlines); i++) {
        const size_t *sizes;
        size_t ring_count;
        const hm_vec *corners = hm_polygons_get(outlines, i, &sizes, &ring_count);
        hm_shape *polygon = hm_polygon_with_holes(corners, sizes, ring_count, NULL);
        double area;
        REQUIRE(hm_shape_area(polygon, NULL, &area, NULL) && area > 0);
        int64_t count = hm_mask_count(hm_shape_member(pieces, (int32_t)i, NULL, NULL));
        REQUIRE(tolerance > 0 || fabs(area - (double)count) < 1e-6);
        hm_shape_release(polygon);
    }
    hm_polygons_free(hm_mask_hull(mask, NULL));
    hm_polygons_free(outlines);
    hm_shape_release(pieces);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    shape_input input = {data, data + size, false};
    int32_t width = take_byte(&input) % (WIDEST + 1);
    hm_shape *mask = hm_mask_new(width, take_byte(&input) % (TALLEST + 1), NULL);
    double tolerance = take_byte(&input) / 16.0;
    hm_tile tile = {.id = 1, .shape = mask};
    hm_tiles_options options = {.columns = 3,
                                .rows = 3,
                                .cell_width = 5,
                                .cell_height = 2.5,
                                .tiles = &tile,
                                .tile_count = 1,
                                .editable = true};
    hm_shape *grid = hm_tiles(&options, NULL);
    for (int edit = 0; edit < MOST_EDITS && input.next < input.end; edit++) {
        check_edit(mask, grid, &input);
    }
    check_tracing(mask, 0);
    check_tracing(mask, tolerance);
    hm_shape_release(grid);
    hm_shape_release(mask);
    return 0;
}
