/* What a grid's cell stands for: each tile under each set of flips, worked out once. */
#include "base/alloc.h"
#include "shape/shape.h"

/* A larger mask is not copied for each flip, and stays a placed shape. */
#define ART_MOST_SIDE 256
/* This keeps the pixel coordinates of a whole grid within 32 bits. */
#define ART_MOST_CELL_SIDE 4096
/* A count of pixels that is this near a whole number is one but for rounding. */
#define ART_ROUNDING 1e-12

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

/* The fixed mask that a tile is, or that it holds alone and only scales and moves; or NULL. */
static const hm_mask *mask_of_tile(const hm_shape *shape, hm_pose *within) {
    *within = identity_pose;
    if (shape->form == FORM_GROUP && shape->as.group.count == 1) {
        *within = shape->as.group.members->pose;
        shape = shape->as.group.members->shape;
    }
    bool scales =
        within->a >= HM_TOUCH && within->a == within->d && within->b == 0 && within->c == 0;
    return scales && shape->form == FORM_MASK && !shape->editable ? &shape->as.mask : NULL;
}

/* False if it is no small whole number of the grid's pixels. */
static bool count_pixels(const hm_tile_grid *grid, hm_vec length, hm_pixel *count) {
    hm_vec exact = {length.x / grid->pixel_size, length.y / grid->pixel_size};
    hm_vec whole = {floor(exact.x + 0.5), floor(exact.y + 0.5)};
    if (max_of(fabs(exact.x - whole.x), fabs(exact.y - whole.y)) > ART_ROUNDING ||
        max_of(fabs(whole.x), fabs(whole.y)) > ART_MOST_CELL_SIDE) {
        return false;
    }
    *count = (hm_pixel){(int32_t)whole.x, (int32_t)whole.y};
    return true;
}

/* The first tile that is a mask sets it. */
static void choose_pixel_size(hm_tile_grid *grid) {
    hm_pose within;
    size_t first = 0;
    while (first < grid->tile_count && !mask_of_tile(grid->tiles[first].shape, &within)) {
        first++;
    }
    grid->pixel_size = first < grid->tile_count ? within.a : 1;
    count_pixels(grid, grid->cell_size, &grid->cell_pixels);
}

static bool is_rect_of_whole_cell(const hm_tile_grid *grid, const hm_tile_variant *variant) {
    const hm_convex *convex = &variant->shape->as.convex;
    bool is_whole = variant->shape->form == FORM_CONVEX && convex->count == 4 &&
                    vec_equal(variant->box.min, vec(0, 0)) &&
                    vec_equal(variant->box.max, grid->cell_size);
    for (int32_t i = 0; is_whole && i < 4; i++) {
        is_whole = convex->normals[i].x == 0 || convex->normals[i].y == 0;
    }
    return is_whole;
}

/* Sets the pixels of an art tile. */
static tile_kind classify_variant(const hm_tile_grid *grid, hm_tile_variant *variant) {
    hm_pose within;
    const hm_mask *mask = mask_of_tile(variant->shape, &within);
    hm_pixel cell = grid->cell_pixels;
    hm_pixel corner;
    if (!mask || within.a != grid->pixel_size || !cell.x || !cell.y ||
        !count_pixels(grid, variant->box.min, &corner)) {
        return is_rect_of_whole_cell(grid, variant) ? TILE_WHOLE : TILE_OTHER;
    }
    hm_region solid = mask->solid;
    bool transposed = variant->pose.a == 0;
    hm_pixel size = {transposed ? solid.height : solid.width,
                     transposed ? solid.width : solid.height};
    if (corner.x == 0 && corner.y == 0 && size.x == cell.x && size.y == cell.y &&
        hm_bitmap_count(&mask->bitmap) == (int64_t)cell.x * cell.y) {
        return TILE_WHOLE;
    }
    if (max_int(size.x, size.y) > ART_MOST_SIDE) {
        return TILE_OTHER;
    }
    variant->pixels = (hm_region){corner.x, corner.y, size.x, size.y};
    return TILE_ART;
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
    variant.kind = (uint8_t)classify_variant(grid, &variant);
    return variant;
}

static size_t art_word_count(const hm_tile_variant *variant) {
    return (size_t)((variant->pixels.width + 63) / 64) * (size_t)variant->pixels.height;
}

static void copy_flipped_art(const hm_tile_variant *variant, uint64_t *words) {
    hm_pose within;
    const hm_mask *mask = mask_of_tile(variant->shape, &within);
    hm_region solid = mask->solid;
    hm_vec from = aabb_centre(mask_solid_box(mask));
    hm_vec to = {variant->pixels.width / 2.0, variant->pixels.height / 2.0};
    for (int32_t y = solid.y; y < solid.y + solid.height; y++) {
        for (int32_t x = solid.x; x < solid.x + solid.width; x++) {
            hm_vec at =
                vec_add(to, pose_vector(&variant->pose, vec_sub(vec(x + 0.5, y + 0.5), from)));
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
    choose_pixel_size(grid);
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
