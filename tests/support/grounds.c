#include "support/grounds.h"

enum {
    GROUND_MOST_SIDE = 150,
    GROUND_TILE_COUNT = 9
};

/* Rolling hills or blocks, with some pixels the wrong way. */
static hm_shape *roll_ground_mask(dice *d, int32_t width, int32_t height) {
    static uint8_t alpha[GROUND_MOST_SIDE * GROUND_MOST_SIDE];
    double noise = roll_chance(d, 0.3) ? roll(d, 0, 0.1) : 0;
    double wave = roll(d, 3, 20);
    double level = roll(d, -0.5, 1);
    int32_t block = roll_chance(d, 0.3) ? roll_int(d, 2, 9) : 1;
    for (int32_t i = 0; i < width * height; i++) {
        int32_t x = i % width / block * block;
        int32_t y = i / width / block * block;
        bool hill = sin(x / wave + 9 * level) + sin(y / wave + sin(x / 13.0) + wave) > level;
        alpha[i] = hill != roll_chance(d, noise);
    }
    return hm_mask_from_pixels(&(hm_pixels){alpha, width, height, 0, HM_PIXELS_ALPHA}, NULL, NULL);
}

static hm_shape *full_ground_mask(int32_t width, int32_t height) {
    static uint8_t alpha[GROUND_MOST_SIDE * GROUND_MOST_SIDE];
    memset(alpha, 1, (size_t)width * (size_t)height);
    return hm_mask_from_pixels(&(hm_pixels){alpha, width, height, 0, HM_PIXELS_ALPHA}, NULL, NULL);
}

/* Returns how many it listed. The next id is an unlisted one. */
static size_t roll_ground_tiles(dice *d, ground_kind kind, hm_vec cell, hm_tile *tiles) {
    tiles[0] = (hm_tile){.id = 1, .one_way = roll_chance(d, 0.5)};
    if (kind == GROUND_WHOLE_TILES) {
        return 1;
    }
    int32_t width = (int32_t)cell.x;
    int32_t height = (int32_t)cell.y;
    tiles[1] = (hm_tile){.id = 2, .shape = full_ground_mask(width, height)};
    tiles[2] = (hm_tile){.id = 3, .shape = roll_ground_mask(d, width, height)};
    tiles[3] = (hm_tile){.id = 4, .one_way = roll_chance(d, 0.5)};
    tiles[3].shape = roll_ground_mask(d, width, height);
    if (roll_chance(d, 0.3)) {
        width = roll_int(d, width, 2 * width);
        height = roll_int(d, height, 2 * height);
        tiles[4] = (hm_tile){.width = width, .height = height, .offset.x = roll_int(d, -3, 3)};
    }
    tiles[4].id = 5;
    tiles[4].shape = roll_ground_mask(d, width, height);
    if (kind == GROUND_ART_TILES) {
        return 5;
    }
    const hm_vec slope[3] = {{0, cell.y}, {cell.x, 0}, cell};
    tiles[5] = (hm_tile){.id = 6, .shape = hm_polygon(slope, 3, NULL)};
    tiles[6] = (hm_tile){.id = 7, .one_way = roll_chance(d, 0.5)};
    tiles[6].shape = hm_rect(0, 0, cell.x, cell.y / 2, NULL);
    tiles[7] = (hm_tile){.id = 8, .shape = hm_circle(cell.x / 2, cell.y / 2, cell.x / 2, NULL)};
    const hm_vec notch[5] = {{0, 0}, {cell.x / 2, cell.y / 2}, {cell.x, 0}, cell, {0, cell.y}};
    tiles[8].id = 9;
    tiles[8].shape =
        roll_chance(d, 0.5) ? hm_segment(0, 0, cell.x, 0, NULL) : hm_polygon(notch, 5, NULL);
    return roll_chance(d, 0.7) ? 7 : GROUND_TILE_COUNT;
}

/* The same level in other units. */
static void scale_ground_tiles(hm_tiles_options *options, hm_tile *tiles, double unit) {
    options->cell_width *= unit;
    options->cell_height *= unit;
    for (size_t i = 1; i < options->tile_count; i++) {
        const hm_shape *mask = tiles[i].shape;
        tiles[i].shape = hm_group(&mask, &(hm_pose){unit, 0, 0, unit, 0, 0}, 1, NULL);
        tiles[i].width *= unit;
        tiles[i].height *= unit;
        tiles[i].offset.x *= unit;
        hm_shape_release((hm_shape *)mask);
    }
}

static hm_shape *roll_ground_grid(dice *d, ground_kind kind) {
    static uint32_t cells[GROUND_MOST_SIDE * GROUND_MOST_SIDE];
    hm_tile tiles[GROUND_TILE_COUNT] = {{0}};
    hm_vec cell;
    cell.x = roll_chance(d, 0.9) ? roll_int(d, 1, 16) : roll_int(d, 17, 70);
    cell.y = roll_chance(d, 0.7) ? cell.x : roll_int(d, 2, 16);
    if (kind == GROUND_WHOLE_TILES && roll_chance(d, 0.3)) {
        cell = (hm_vec){cell.x * 1.1, cell.y * 1.1};
    }
    hm_tiles_options options = {.columns = (int32_t)(100 / cell.x) + 2,
                                .rows = (int32_t)(100 / cell.y) + 2,
                                .cell_width = cell.x,
                                .cell_height = cell.y,
                                .cells = cells,
                                .tiles = tiles,
                                .tile_count = roll_ground_tiles(d, kind, cell, tiles)};
    options.editable = roll_chance(d, 0.2);
    if (roll_chance(d, 0.5)) {
        options.origin.x = roll_int(d, -40, 40) / 4.0;
        options.origin.y = roll_int(d, -40, 40) / 4.0;
    }
    bool flips = roll_chance(d, 0.5);
    double density = roll(d, 0.02, 0.7);
    for (int32_t i = 0; i < options.columns * options.rows; i++) {
        uint32_t id = (uint32_t)roll_int(d, 1, (int32_t)options.tile_count + 1);
        id |= flips ? (uint32_t)roll_int(d, 0, 7) * HM_TILE_FLIP_DIAGONAL : 0;
        cells[i] = roll_chance(d, density) ? id : 0;
    }
    if (kind == GROUND_ART_TILES && roll_chance(d, 0.3)) {
        scale_ground_tiles(&options, tiles, roll_chance(d, 0.5) ? 0.5 : 1.1);
    }
    hm_shape *grid = hm_tiles(&options, NULL);
    for (int i = 0; options.editable && i < 20; i++) {
        int32_t column = roll_int(d, 0, options.columns - 1);
        int32_t row = roll_int(d, 0, options.rows - 1);
        uint32_t value = cells[roll_int(d, 0, options.columns * options.rows - 1)];
        assert_true(hm_tiles_set(grid, column, row, value, NULL));
    }
    for (size_t i = 0; i < COUNT(tiles); i++) {
        hm_shape_release((hm_shape *)tiles[i].shape);
    }
    return grid;
}

hm_shape *roll_ground(dice *d, ground_kind kind) {
    if (kind != GROUND_SPRITE && kind != GROUND_TERRAIN) {
        return roll_ground_grid(d, kind);
    }
    int32_t width = roll_int(d, 10, GROUND_MOST_SIDE);
    int32_t height = roll_int(d, 10, GROUND_MOST_SIDE);
    hm_shape *mask = roll_ground_mask(d, width, height);
    hm_shape *ground = hm_shape_copy(mask, kind == GROUND_TERRAIN, NULL);
    hm_shape_release(mask);
    return ground;
}
