/* Visits what a mask or tile grid has within a box, in the shape's own space. Unlike hm_gather it
 * stores nothing, so a question can stop early, or pass over what can no longer matter. It is
 * inline so that each question's visitor is compiled into the loop. */
#ifndef HM_NARROWPHASE_GRID_WALK_H
#define HM_NARROWPHASE_GRID_WALK_H

#include "narrowphase/gather.h"
#include "narrowphase/placed.h"

/* For more blocks of 64 × 64 squares than this, the general routine's use of the pyramid wins. */
#define WALK_MOST_BLOCKS 4096
/* Stands for the member of a rectangle of whole cells, which depends on the place within it. */
#define MEMBER_OF_WHOLE_CELLS (-2)

typedef struct {
    /* Whether anything within this box could matter. */
    bool (*wants)(void *context, hm_aabb box);
    /* These return false to stop. Rectangles are solid, and are cut off outside the walk's box. */
    bool (*rect)(void *context, hm_aabb rect, int32_t member);
    bool (*tile)(void *context, const hm_gathered_tile *tile);
} grid_visitor;

typedef enum {
    WALK_FINISHED,
    WALK_STOPPED,
    WALK_TOO_LARGE
} walk_outcome;

/* Some columns and rows of one strip of words. */
typedef struct {
    const uint64_t *words;
    uint64_t columns;
    int32_t left, top, bottom; /* `left` is the column of bit 0 */
} strip_part;

/* Each run of bits is a rectangle, as tall as the rows that are equal. */
HM_ALWAYS_INLINE bool walk_strip(strip_part part, hm_vec origin, hm_vec size, int32_t member,
                                 grid_visitor visitor, void *context) {
    for (int32_t y = part.top; y < part.bottom;) {
        uint64_t bits = part.words[y] & part.columns;
        double top = origin.y + y * size.y;
        do {
            y++;
        } while (y < part.bottom && (part.words[y] & part.columns) == bits);
        while (bits) {
            uint64_t carried = bits + (bits & (0 - bits));
            int32_t from = part.left + lowest_bit(bits);
            int32_t to = part.left + highest_bit(bits & ~carried) + 1;
            hm_aabb rect = {{origin.x + from * size.x, top},
                            {origin.x + to * size.x, origin.y + y * size.y}};
            if (!visitor.rect(context, rect, member)) {
                return false;
            }
            bits &= carried;
        }
    }
    return true;
}

/* The cells of a level 1 block that hold a solid square and meet a range, which is within it. */
HM_ALWAYS_INLINE uint64_t solid_cells_in_block(const hm_bitmap *bitmap, hm_grid_range range) {
    uint64_t any =
        bitmap->blocks[0][(range.top >> 6) * bitmap->strip_count + (range.left >> 6)].any;
    uint64_t columns = (2U << ((range.right - 1) >> 3 & 7)) - (1U << (range.left >> 3 & 7));
    return any & columns * 0x0101010101010101U & UINT64_MAX << (range.top & 56) &
           UINT64_MAX >> (56 - ((range.bottom - 1) & 56));
}

static inline int64_t blocks_in_range(hm_grid_range range) {
    return (int64_t)(((range.right - 1) >> 6) - (range.left >> 6) + 1) *
           (((range.bottom - 1) >> 6) - (range.top >> 6) + 1);
}

HM_ALWAYS_INLINE bool walk_bitmap(const hm_bitmap *bitmap, hm_grid_range range, hm_vec origin,
                                  hm_vec size, int32_t member, grid_visitor visitor,
                                  void *context) {
    bool is_large = range.right - range.left + range.bottom - range.top > 64;
    for (int32_t left = range.left & ~63; left < range.right; left += 64) {
        strip_part part = {bitmap_strip(bitmap, left >> 6), range_strip_bits(range, left >> 6),
                           left, 0, 0};
        for (int32_t top = range.top & ~63; top < range.bottom; top += 64) {
            part.top = max_int(top, range.top);
            part.bottom = min_int(top + 64, range.bottom);
            uint64_t cells = solid_cells_in_block(
                bitmap, (hm_grid_range){max_int(left, range.left), part.top,
                                        min_int(left + 64, range.right), part.bottom});
            if (!cells) {
                continue;
            }
            part.top = max_int(part.top, top + (lowest_bit(cells) & 56));
            part.bottom = min_int(part.bottom, top + (highest_bit(cells) & 56) + 8);
            hm_aabb box = {{origin.x + left * size.x, origin.y + part.top * size.y},
                           {origin.x + (left + 64) * size.x, origin.y + part.bottom * size.y}};
            if ((!is_large || visitor.wants(context, box)) &&
                !walk_strip(part, origin, size, member, visitor, context)) {
                return false;
            }
        }
    }
    return true;
}

HM_ALWAYS_INLINE bool walk_tile(const hm_placed *ground, int32_t column, int32_t row, hm_aabb box,
                                grid_visitor visitor, void *context) {
    const hm_tile_grid *grid = &ground->shape->as.tiles;
    const hm_tile_variant *tile = tile_variant_at(grid, column, row);
    hm_vec corner = tile_cell_corner(grid, column, row);
    hm_aabb bounds = {vec_add(corner, tile->box.min), vec_add(corner, tile->box.max)};
    if ((tile->one_way && ground->skip_one_way) || !visitor.wants(context, bounds)) {
        return true;
    }
    int32_t member = row * grid->occupied.width + column;
    if (tile->kind == TILE_OTHER) {
        hm_gathered_tile other = {tile->shape, pose_moved(&tile->pose, corner), member,
                                  tile->one_way};
        return visitor.tile(context, &other);
    }
    hm_grid_range range =
        range_of_box(box_in_pixels(grid, box, bounds.min),
                     (hm_grid_range){0, 0, tile->pixels.width, tile->pixels.height});
    for (int32_t strip = range.left >> 6; 64 * strip < range.right; strip++) {
        strip_part part = {tile->words + (size_t)strip * (size_t)tile->pixels.height,
                           range_strip_bits(range, strip), 64 * strip, range.top, range.bottom};
        if (!walk_strip(part, bounds.min, vec(grid->pixel_size, grid->pixel_size), member, visitor,
                        context)) {
            return false;
        }
    }
    return true;
}

/* The tiles that are not whole cells. */
HM_ALWAYS_INLINE bool walk_tiles(const hm_placed *ground, hm_grid_range cells, hm_aabb box,
                                 grid_visitor visitor, void *context) {
    const hm_tile_grid *grid = &ground->shape->as.tiles;
    for (int32_t strip = cells.left >> 6; 64 * strip < cells.right; strip++) {
        const uint64_t *occupied = bitmap_strip(&grid->occupied, strip);
        const uint64_t *whole = bitmap_strip(&grid->whole, strip);
        uint64_t columns = range_strip_bits(cells, strip);
        for (int32_t row = cells.top; row < cells.bottom; row++) {
            for (uint64_t bits = (occupied[row] ^ whole[row]) & columns; bits; bits &= bits - 1) {
                if (!walk_tile(ground, 64 * strip + lowest_bit(bits), row, box, visitor, context)) {
                    return false;
                }
            }
        }
    }
    return true;
}

/* A mask's pixels that meet a box, or a grid's cells whose tiles may. */
HM_ALWAYS_INLINE hm_grid_range squares_near_box(const hm_shape *shape, hm_aabb box) {
    return shape->form == FORM_MASK ? range_of_box(box, range_of_bitmap(&shape->as.mask.bitmap))
                                    : cells_near_box(&shape->as.tiles, box);
}

HM_ALWAYS_INLINE walk_outcome walk_grid(const hm_placed *ground, hm_aabb box, grid_visitor visitor,
                                        void *context) {
    const hm_shape *shape = ground->shape;
    hm_grid_range range = squares_near_box(shape, box);
    if (range_is_empty(range)) {
        return WALK_FINISHED;
    }
    if (blocks_in_range(range) > WALK_MOST_BLOCKS) {
        return WALK_TOO_LARGE;
    }
    if (shape->form == FORM_MASK) {
        return walk_bitmap(&shape->as.mask.bitmap, range, vec(0, 0), vec(1, 1), HM_NO_MEMBER,
                           visitor, context)
                   ? WALK_FINISHED
                   : WALK_STOPPED;
    }
    const hm_tile_grid *grid = &shape->as.tiles;
    return walk_bitmap(tile_whole_cells(grid, ground->skip_one_way), range, grid->origin,
                       grid->cell_size, MEMBER_OF_WHOLE_CELLS, visitor, context) &&
                   (!(grid->has_art || grid->has_other) ||
                    walk_tiles(ground, range, box, visitor, context))
               ? WALK_FINISHED
               : WALK_STOPPED;
}

/* Whether any aligned 8 × 8 squares that meet the range have a solid one. */
HM_ALWAYS_INLINE bool any_solid_cell(const hm_bitmap *bitmap, hm_grid_range range) {
    if (HM_LIKELY(((range.left ^ (range.right - 1)) | (range.top ^ (range.bottom - 1))) < 64)) {
        return solid_cells_in_block(bitmap, range) != 0;
    }
    uint64_t cells = 0;
    for (int32_t top = range.top; top < range.bottom; top = (top | 63) + 1) {
        for (int32_t left = range.left; left < range.right; left = (left | 63) + 1) {
            cells |= solid_cells_in_block(
                bitmap, (hm_grid_range){left, top, min_int((left | 63) + 1, range.right),
                                        min_int((top | 63) + 1, range.bottom)});
        }
    }
    return cells != 0;
}

/* A quick test for a small box in open space. False if it cannot tell at a glance. */
HM_ALWAYS_INLINE bool grid_is_clear_in(const hm_shape *shape, hm_aabb box) {
    bool is_mask = shape->form == FORM_MASK;
    const hm_bitmap *bitmap = is_mask ? &shape->as.mask.bitmap : &shape->as.tiles.occupied;
    hm_aabb squares =
        is_mask ? box : box_in_cells(&shape->as.tiles, box_with_spill(&shape->as.tiles, box));
    if (!(min_of(squares.min.x, squares.min.y) >= 0 && squares.max.x < bitmap->width &&
          squares.max.y < bitmap->height)) {
        return !aabb_meets(box, shape->box);
    }
    int32_t left = (int32_t)squares.min.x;
    int32_t top = (int32_t)squares.min.y;
    int32_t right = (int32_t)squares.max.x;
    int32_t bottom = (int32_t)squares.max.y;
    if (is_mask) {
        return ((right - left) | (bottom - top)) < 64 &&
               !any_solid_cell(bitmap, (hm_grid_range){left, top, right + 1, bottom + 1});
    }
    const uint64_t *words = bitmap_strip(bitmap, left >> 6);
    uint64_t columns = ((uint64_t)2 << (right & 63)) - ((uint64_t)1 << (left & 63));
    return (left ^ right) < 64 && bottom - top <= 2 &&
           !((words[top] | words[(top + bottom) >> 1] | words[bottom]) & columns);
}

/* The member that a visited rectangle has at a point in it or on its edge. */
static inline int32_t member_in_rect(const hm_shape *shape, hm_aabb rect, int32_t member,
                                     hm_vec point) {
    if (member != MEMBER_OF_WHOLE_CELLS) {
        return member;
    }
    const hm_tile_grid *grid = &shape->as.tiles;
    hm_vec half = vec_scale(grid->cell_size, 0.5);
    point = vec(clamp_to(point.x, rect.min.x + half.x, rect.max.x - half.x),
                clamp_to(point.y, rect.min.y + half.y, rect.max.y - half.y));
    hm_vec cell = box_in_cells(grid, (hm_aabb){point, point}).min;
    return (int32_t)cell.y * grid->occupied.width + (int32_t)cell.x;
}

/* A visited tile under the grid's pose. It points to `pose`. */
static inline hm_placed placed_tile(const hm_placed *ground, const hm_gathered_tile *tile,
                                    hm_pose *pose) {
    *pose = pose_compose(ground->pose, &tile->pose);
    return (hm_placed){tile->shape, pose, ground->skip_one_way};
}

#endif
