/* The exact part of the affine test: one pixel of the sampled mask against the field mask. */
#ifndef HM_MASK_AFFINE_EXACT_H
#define HM_MASK_AFFINE_EXACT_H

#include "base/compiler.h"
#include "mask/posed.h"

typedef struct {
    posed_mask sampled, field_mask;
    hm_pose to_field_mask; /* from the sampled mask's pixels to the field mask's */
    double gap;
    mask_witness *witness;
} affine_pair;

/* Notes the pixel of the sampled mask that meets the field mask. Always true. */
static inline bool affine_found(const affine_pair *pair, hm_pixel pixel) {
    pair->witness->pixel = pixel;
    return true;
}

/* One separating axis of a sampled pixel. It fails to separate the field mask's pixel whose centre
 * is (x, y) away when x is within `half_width` of slope × y. */
typedef struct {
    double slope, half_width;
} affine_band;

/* The separating axis test of two pixels. `half_size` is for the field mask's own two axes. */
typedef struct {
    hm_vec half_size;
    affine_band bands[2];
} affine_stencil;

/* `side` runs along the band, and `length` is that side's length in the world. */
static inline affine_band affine_band_along(hm_vec side, double length, double area,
                                            double gap_per_area) {
    double half = 0.5 * (area + fabs(side.x) + fabs(side.y)) + gap_per_area * length;
    /* A horizontal band holds all of a row or none of it, which a huge slope says just as well. */
    double per_y = fabs(side.y) > 1e-100 ? 1 / side.y : 1e100;
    return (affine_band){side.x * per_y, half * fabs(per_y)};
}

HM_ALWAYS_INLINE affine_stencil affine_stencil_of(const affine_pair *pair) {
    const hm_pose *map = &pair->to_field_mask;
    const hm_pose *field_mask = pair->field_mask.pose;
    const hm_pose *sampled = pair->sampled.pose;
    double gap = pair->gap / fabs(pose_determinant(field_mask));
    double area = fabs(pose_determinant(map));
    return (affine_stencil){
        vec_add(pixel_reach(field_mask, pair->gap),
                vec(0.5 * (fabs(map->a) + fabs(map->c)), 0.5 * (fabs(map->b) + fabs(map->d)))),
        {affine_band_along(vec(map->a, map->b), vec_length(vec(sampled->a, sampled->b)), area, gap),
         affine_band_along(vec(map->c, map->d), vec_length(vec(sampled->c, sampled->d)), area,
                           gap)}};
}

HM_ALWAYS_INLINE bool affine_pixel_meets(const affine_pair *pair, const affine_stencil *stencil,
                                         hm_pixel pixel) {
    const hm_bitmap *bitmap = &pair->field_mask.mask->bitmap;
    const affine_band *bands = stencil->bands;
    hm_vec centre = pixel_centre(&pair->to_field_mask, pixel);
    int32_t end_row = centres_before(centre.y + stencil->half_size.y, bitmap->height);
    int32_t row = centres_before(centre.y - stencil->half_size.y, bitmap->height);
    uint64_t found = 0;
    for (; row < end_row; row++) {
        double down = row + 0.5 - centre.y;
        double first = bands[0].slope * down;
        double second = bands[1].slope * down;
        double low = max_of(max_of(first - bands[0].half_width, second - bands[1].half_width),
                            -stencil->half_size.x);
        double high = min_of(min_of(first + bands[0].half_width, second + bands[1].half_width),
                             stencil->half_size.x);
        int32_t end = centres_before(centre.x + high, bitmap->width);
        for (int32_t from = centres_before(centre.x + low, bitmap->width); from < end; from += 64) {
            found |= bitmap_bits_from(bitmap, from, row) << max_int(64 - (end - from), 0);
        }
    }
    return found != 0;
}

/* Pixels that the field could not settle: `near` picks them from a chain about (x, y). */
typedef struct {
    const hm_chain *chain;
    int32_t x, y;
    uint32_t near;
} affine_undecided;

static inline hm_pixel affine_first_undecided(const affine_undecided *pixels, uint32_t among) {
    int32_t i = lowest_bit(among);
    return (hm_pixel){pixels->x + chain_offset_x(pixels->chain, i),
                      pixels->y + chain_offset_y(pixels->chain, i)};
}

HM_ALWAYS_INLINE bool affine_decide(const affine_pair *pair, const affine_undecided *undecided,
                                    int32_t count) {
    if (count == 0) {
        return false;
    }
    affine_stencil stencil = affine_stencil_of(pair);
    for (const affine_undecided *pixels = undecided; pixels < undecided + count; pixels++) {
        for (uint32_t near = pixels->near; near; near &= near - 1) {
            hm_pixel pixel = affine_first_undecided(pixels, near);
            if (affine_pixel_meets(pair, &stencil, pixel)) {
                return affine_found(pair, pixel);
            }
        }
    }
    return false;
}

#endif
