#include "support/scenery.h"

#include "support/pygame.h"

#include <math.h>
#include <stdlib.h>

enum {
    TOP_TILES = 4, /* ids 2 and up; 1 is solid rock */
    WALL = 32
};

const char *const scenery_names[SCENERY_KINDS] = {"terrain",       "tiles",        "art tiles",
                                                  "flipped tiles", "sloped tiles", "oversize tiles",
                                                  "one-way tiles"};

bool scenery_is_rock(double x, double y) {
    double from_edge = fmin(fmin(x, y), SCENERY_SIDE - 1 - fmax(x, y));
    double strata = cos(y / 71 - 1.4 * cos(x / 160)) + 0.65 * cos(x / 120 + cos(y / 105));
    double roughness = 0.05 * cos(x / 8 - y / 10) + 0.02 * cos(x / 2.5 + y / 2.9);
    return from_edge < WALL || strata + roughness > 0.55;
}

bool scenery_has_tile(int column, int row) {
    return scenery_is_rock((column + 0.5) * SCENERY_CELL, (row + 0.5) * SCENERY_CELL);
}

static hm_shape *terrain_new(void) {
    uint8_t *alpha = bench_alloc(SCENERY_SIDE, SCENERY_SIDE);
    for (int y = 0; y < SCENERY_SIDE; y++) {
        for (int x = 0; x < SCENERY_SIDE; x++) {
            alpha[y * SCENERY_SIDE + x] = scenery_is_rock(x, y);
        }
    }
    hm_pixels pixels = {alpha, SCENERY_SIDE, SCENERY_SIDE, 0, HM_PIXELS_ALPHA};
    hm_shape *fixed = hm_mask_from_pixels(&pixels, NULL, NULL);
    hm_shape *terrain = hm_shape_copy(fixed, true, NULL);
    hm_shape_release(fixed);
    free(alpha);
    return terrain;
}

/* With 0 waves it is solid. */
static hm_shape *ragged_mask(int side, int waves) {
    uint8_t *alpha = bench_alloc((size_t)side, (size_t)side);
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            alpha[y * side + x] = waves == 0 || y >= 2 + 1.9 * cos(BENCH_PI * waves * x / side);
        }
    }
    hm_shape *mask =
        hm_mask_from_pixels(&(hm_pixels){alpha, side, side, 0, HM_PIXELS_ALPHA}, NULL, NULL);
    free(alpha);
    return mask;
}

static hm_tile tile_new(scenery_kind kind, int index, double unit) {
    int side = index && kind == SCENERY_OVERSIZE_TILES ? SCENERY_CELL * 3 / 2 : SCENERY_CELL;
    double size = side * unit;
    hm_tile tile = {.id = (uint32_t)index + 1,
                    .one_way = index && kind == SCENERY_ONE_WAY_TILES,
                    .width = size,
                    .height = size};
    if (index && kind == SCENERY_SLOPED_TILES) {
        hm_vec ramp[4] = {
            {0, size * (index - 1) / 5}, {size, size * (4 - index) / 5}, {size, size}, {0, size}};
        tile.shape = hm_polygon(ramp, 4, NULL);
        return tile;
    }
    hm_shape *mask = ragged_mask(side, index ? index + 1 : 0);
    tile.shape = unit == 1 ? hm_shape_retain(mask)
                           : hm_group((const hm_shape *[]){mask},
                                      &(hm_pose){unit, 0, 0, unit, 0, 0}, 1, NULL);
    hm_shape_release(mask);
    return tile;
}

static uint32_t cell_value(scenery_kind kind, int column, int row) {
    if (!scenery_has_tile(column, row)) {
        return 0;
    }
    uint32_t variety = (uint32_t)(5 * column + 3 * row);
    uint32_t flips =
        kind == SCENERY_FLIPPED_TILES ? variety / TOP_TILES * HM_TILE_FLIP_DIAGONAL : 0;
    return flips | (scenery_has_tile(column, row - 1) ? 1 : 2 + variety % TOP_TILES);
}

hm_shape *scenery_new(scenery_kind kind, double unit) {
    if (kind == SCENERY_TERRAIN) {
        return terrain_new();
    }
    static uint32_t cells[SCENERY_CELLS * SCENERY_CELLS];
    for (int i = 0; i < SCENERY_CELLS * SCENERY_CELLS; i++) {
        cells[i] = cell_value(kind, i % SCENERY_CELLS, i / SCENERY_CELLS);
    }
    hm_tile tiles[TOP_TILES + 1];
    int count = kind == SCENERY_TILES ? 0 : TOP_TILES + 1;
    for (int i = 0; i < count; i++) {
        tiles[i] = tile_new(kind, i, unit);
    }
    hm_error error;
    hm_shape *level = hm_tiles(&(hm_tiles_options){.columns = SCENERY_CELLS,
                                                   .rows = SCENERY_CELLS,
                                                   .cell_width = SCENERY_CELL * unit,
                                                   .cell_height = SCENERY_CELL * unit,
                                                   .cells = cells,
                                                   .tiles = tiles,
                                                   .tile_count = (size_t)count},
                               &error);
    if (!level) {
        bench_fail("%s", error.message);
    }
    for (int i = 0; i < count; i++) {
        hm_shape_release((hm_shape *)tiles[i].shape);
    }
    return level;
}

hm_vec scenery_open_place(bench_random *random, const hm_shape *ground, const hm_shape *body) {
    hm_pose pose = hm_pose_at(0, 0);
    do {
        pose.x = bench_uniform(random, 2 * WALL, SCENERY_SIDE - 4 * WALL);
        pose.y = bench_uniform(random, 2 * WALL, SCENERY_SIDE - 4 * WALL);
    } while (hm_intersects(body, &pose, ground, NULL));
    return (hm_vec){pose.x, pose.y};
}

bench_job bench_unit_job(void) {
    static pygame_pairs *peer;
    if (!peer) {
        const sprite_class *medium = bench_sprites(MEDIUM_SPRITES);
        if (!medium->count) {
            bench_fail("the sprite folder has no medium sprite");
        }
        sprite_pairs pairs = sprite_pairs_new(medium, SCATTERED, WHOLE, 20000);
        peer = pygame_pairs_new(&pairs);
        sprite_pairs_free(&pairs);
    }
    return pygame_overlap_job(peer);
}
