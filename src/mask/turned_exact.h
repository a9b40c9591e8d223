/* The exact part of the test for turned masks: one of the visitor's pixels against the host. */
#ifndef HM_MASK_TURNED_EXACT_H
#define HM_MASK_TURNED_EXACT_H

#include "base/compiler.h"
#include "mask/turned.h"

typedef struct {
    posed_mask visitor, host;
    hm_pose to_host; /* from the visitor's pixels to the host's */
    double gap;
    mask_witness *witness;
} turned_pair;

/* Notes the pixel of the visitor that meets the host. Always true. */
static inline bool turned_found(const turned_pair *pair, hm_pixel pixel) {
    pair->witness->pixel = pixel;
    return true;
}

/* In the host's pixels, those whose centres are at (x, y) from a visitor pixel's centre and that
 * pass one pair of its sides have x within `half_width` of slope × y. */
typedef struct {
    double slope, half_width;
} turned_band;

/* Two squares meet unless a side of one parts them: the host's sides give `reach`. */
typedef struct {
    hm_vec reach;
    turned_band bands[2];
} turned_stencil;

/* `side` runs along the band, and `length` is that side's length in the world. */
static inline turned_band turned_band_along(hm_vec side, double length, double area,
                                            double gap_per_area) {
    double half = 0.5 * (area + fabs(side.x) + fabs(side.y)) + gap_per_area * length;
    /* A level band holds all of a row or none of it, which a huge slope says just as well. */
    double per_y = fabs(side.y) > 1e-100 ? 1 / side.y : 1e100;
    return (turned_band){side.x * per_y, half * fabs(per_y)};
}

HM_ALWAYS_INLINE turned_stencil turned_stencil_of(const turned_pair *pair) {
    const hm_pose *map = &pair->to_host;
    const hm_pose *host = pair->host.pose;
    const hm_pose *visitor = pair->visitor.pose;
    double gap = pair->gap / fabs(pose_determinant(host));
    double area = fabs(pose_determinant(map));
    return (turned_stencil){
        vec_add(pixel_reach(host, pair->gap),
                vec(0.5 * (fabs(map->a) + fabs(map->c)), 0.5 * (fabs(map->b) + fabs(map->d)))),
        {turned_band_along(vec(map->a, map->b), vec_length(vec(visitor->a, visitor->b)), area, gap),
         turned_band_along(vec(map->c, map->d), vec_length(vec(visitor->c, visitor->d)), area,
                           gap)}};
}

HM_ALWAYS_INLINE bool turned_pixel_meets(const turned_pair *pair, const turned_stencil *stencil,
                                         hm_pixel pixel) {
    const hm_bitmap *bitmap = &pair->host.mask->bitmap;
    const turned_band *bands = stencil->bands;
    hm_vec centre = pixel_centre(&pair->to_host, pixel);
    int32_t end_row = centres_before(centre.y + stencil->reach.y, bitmap->height);
    int32_t row = centres_before(centre.y - stencil->reach.y, bitmap->height);
    uint64_t found = 0;
    for (; row < end_row; row++) {
        double down = row + 0.5 - centre.y;
        double first = bands[0].slope * down;
        double second = bands[1].slope * down;
        double low = max_of(max_of(first - bands[0].half_width, second - bands[1].half_width),
                            -stencil->reach.x);
        double high = min_of(min_of(first + bands[0].half_width, second + bands[1].half_width),
                             stencil->reach.x);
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
} turned_doubt;

static inline hm_pixel turned_first_doubt(const turned_doubt *doubt, uint32_t among) {
    int32_t i = lowest_bit(among);
    return (hm_pixel){doubt->x + chain_offset_x(doubt->chain, i),
                      doubt->y + chain_offset_y(doubt->chain, i)};
}

HM_ALWAYS_INLINE bool turned_settle(const turned_pair *pair, const turned_doubt *doubts,
                                    int32_t count) {
    if (count == 0) {
        return false;
    }
    turned_stencil stencil = turned_stencil_of(pair);
    for (const turned_doubt *doubt = doubts; doubt < doubts + count; doubt++) {
        for (uint32_t near = doubt->near; near; near &= near - 1) {
            hm_pixel pixel = turned_first_doubt(doubt, near);
            if (turned_pixel_meets(pair, &stencil, pixel)) {
                return turned_found(pair, pixel);
            }
        }
    }
    return false;
}

#endif
