/* What a grid's cell stands for: each tile under each set of flips, worked out once. */
#include "base/alloc.h"
#include "shape/shape.h"

/* A larger mask is not copied for each flip, and stays a placed shape. */
#define ART_MOST_SIDE 256
/* This keeps the pixel coordinates of a whole grid within 32 bits. */
#define ART_MOST_CELL_SIDE 4096

static hm_pose flipped_tile_pose(const hm_tile_grid *grid, const hm_tile *tile, uint32_t flags) {
    hm_vec size = {tile->width, tile->height};
    hm_pose flips = identity_pose;
    if (flags & HM_TILE_FLIP_DIAGONAL) {
        flips = (hm_pose){0, 1, 1, 0, 0, 0};
        size = vec(size.y, size.x);
    }
    if (flags & HM_TILE_FLIP_X) {
        flips = pose_compose(&(hm_pose){-1, 0, 0, 1, size.x, 0}, &flips);
    }
    if (flags & HM_TILE_FLIP_Y) {
        flips = pose_compose(&(hm_pose){1, 0, 0, -1, 0, size.y}, &flips);
    }
    hm_vec corner = {0, grid->cell_size.y - size.y};
    return pose_moved(&flips, vec_add(corner, tile->offset));
}

static bool shape_fills_its_box(const hm_shape *shape) {
    if (shape->form == FORM_MASK) {
        hm_region solid = shape->as.mask.solid;
        return !shape->editable &&
               hm_bitmap_count(&shape->as.mask.bitmap) == (int64_t)solid.width * solid.height;
    }
    const hm_convex *convex = &shape->as.convex;
    bool fills = shape->form == FORM_CONVEX && convex->count == 4;
    for (int32_t i = 0; fills && i < 4; i++) {
        fills = convex->normals[i].x == 0 || convex->normals[i].y == 0;
    }
    return fills;
}

static bool is_small_whole_vec(hm_vec v) {
    return v.x == floor(v.x) && v.y == floor(v.y) &&
           max_of(fabs(v.x), fabs(v.y)) <= ART_MOST_CELL_SIDE;
}

static tile_kind kind_of_variant(const hm_tile_grid *grid, const hm_tile_variant *variant) {
    const hm_shape *shape = variant->shape;
    hm_vec size = aabb_size(variant->box);
    if (vec_equal(variant->box.min, vec(0, 0)) && vec_equal(size, grid->cell_size) &&
        shape_fills_its_box(shape)) {
        return TILE_WHOLE;
    }
    bool is_art = shape->form == FORM_MASK && !shape->editable &&
                  max_of(size.x, size.y) <= ART_MOST_SIDE && is_small_whole_vec(grid->cell_size) &&
                  is_small_whole_vec(pose_origin(&variant->pose));
    return is_art ? TILE_ART : TILE_OTHER;
}

static hm_tile_variant variant_of_shape(const hm_tile_grid *grid, const hm_shape *shape,
                                        hm_pose pose, bool one_way) {
    hm_tile_variant variant = {
        .kind = TILE_EMPTY, .one_way = one_way, .shape = shape, .pose = pose, .box = aabb_none()};
    if (!shape || aabb_is_none(shape->box)) {
        return variant;
    }
    /* Flips take corners to corners, which rounds less than pose_box does. */
    hm_vec corner = pose_point(&pose, shape->box.min);
    variant.box = aabb_with((hm_aabb){corner, corner}, pose_point(&pose, shape->box.max));
    variant.kind = (uint8_t)kind_of_variant(grid, &variant);
    if (variant.kind == TILE_ART) {
        hm_vec size = aabb_size(variant.box);
        variant.pixels = (hm_region){(int32_t)variant.box.min.x, (int32_t)variant.box.min.y,
                                     (int32_t)size.x, (int32_t)size.y};
    }
    return variant;
}

static size_t art_word_count(const hm_tile_variant *variant) {
    return (size_t)((variant->pixels.width + 63) / 64) * (size_t)variant->pixels.height;
}

static void copy_flipped_art(const hm_tile_variant *variant, uint64_t *words) {
    const hm_mask *mask = &variant->shape->as.mask;
    hm_region solid = mask->solid;
    hm_pose to_words = pose_moved(&variant->pose, vec_negate(variant->box.min));
    for (int32_t y = solid.y; y < solid.y + solid.height; y++) {
        for (int32_t x = solid.x; x < solid.x + solid.width; x++) {
            hm_vec at = pose_point(&to_words, vec(x + 0.5, y + 0.5));
            int32_t column = (int32_t)at.x;
            words[(column >> 6) * variant->pixels.height + (int32_t)at.y] |=
                (uint64_t)bitmap_get(&mask->bitmap, x, y) << (column & 63);
        }
    }
}

static bool copy_art_tiles(hm_tile_grid *grid, hm_error *error) {
    size_t total = 0;
    for (size_t i = 0; i < tile_variant_count(grid); i++) {
        total += art_word_count(&grid->variants[i]);
    }
    uint64_t *words = grid->art_words = hm_alloc_zeroed(total, sizeof *words, error);
    for (size_t i = 0; words && i < tile_variant_count(grid); i++) {
        hm_tile_variant *variant = &grid->variants[i];
        if (variant->kind == TILE_ART) {
            copy_flipped_art(variant, words);
            variant->words = words;
            words += art_word_count(variant);
        }
    }
    return words != NULL;
}

bool hm_tile_variants_build(hm_tile_grid *grid, bool with_flips, hm_error *error) {
    grid->flip_count = with_flips ? 8 : 1;
    grid->id_table_bits = highest_bit(grid->tile_count | 1) + 2;
    grid->id_table =
        hm_alloc_zeroed((size_t)1 << grid->id_table_bits, sizeof *grid->id_table, error);
    if (!grid->id_table) {
        return false;
    }
    grid->variants = hm_alloc_array(tile_variant_count(grid), sizeof *grid->variants, error);
    if (!grid->variants) {
        return false;
    }
    grid->variants[VARIANT_OF_NO_TILE] = variant_of_shape(grid, NULL, identity_pose, false);
    grid->variants[VARIANT_OF_UNLISTED_ID] =
        variant_of_shape(grid, grid->whole_cell, identity_pose, false);
    uint32_t next = FIRST_LISTED_VARIANT;
    for (size_t i = 0; i < grid->tile_count; i++) {
        const hm_tile *tile = &grid->tiles[i];
        *tile_id_entry(grid, tile->id) = (hm_tile_id_entry){tile->id, next};
        for (uint32_t flips = 0; flips < grid->flip_count; flips++) {
            hm_pose pose = flipped_tile_pose(grid, tile, flips * HM_TILE_FLIP_DIAGONAL);
            grid->variants[next++] = variant_of_shape(grid, tile->shape, pose, tile->one_way);
        }
    }
    return copy_art_tiles(grid, error);
}

const hm_shape *hm_tile_at(const hm_tile_grid *grid, int32_t column, int32_t row, hm_pose *pose,
                           bool *one_way) {
    const hm_tile_variant *variant = tile_variant_at(grid, column, row);
    *pose = pose_moved(&variant->pose, tile_cell_corner(grid, column, row));
    *one_way = variant->one_way;
    return variant->shape;
}
