/* A mask's boundary: the solid pixels with a clear one beside them, under a tree of circles.
 * Coordinates count pixels from the top left of the mask's solid region. */
#ifndef HM_MASK_BOUNDARY_H
#define HM_MASK_BOUNDARY_H

#include "mask/bitmap.h"

#define HM_BOUNDARY_LEVELS 7
/* Radii are stored in eighths of a pixel. */
#define HM_BOUNDARY_RADIUS_UNIT 0.125F
/* Of the circle round one pixel, rounded up. */
#define HM_PIXEL_RADIUS 0.7072F

typedef struct {
    int32_t x, y;
} hm_pixel;

/* Eight circles, each centred on a solid pixel. Spare places repeat the first circle. */
typedef struct {
    int16_t x[8], y[8], radius[8];
} hm_circles;

/* Up to eight boundary pixels in a chain. Each is its offset from the centre of the chain's circle,
 * plus 8: x in the low four bits and y in the high four. Spare places repeat the last pixel. */
typedef struct {
    uint8_t offsets[8];
} hm_chain;

/* Circle i of level 0 holds chain i. Circle i of a higher level holds the circles 8i to 8i + 7 of
 * the level below. The top level has at most eight. */
typedef struct {
    hm_circles *circles; /* the seeds, then each level; NULL if the mask has no boundary */
    hm_chain *chains;
    int32_t chain_count;
    int32_t seed_groups; /* seeds are pixels: at least one in each piece joined by its sides */
    int32_t top_level;
    int32_t level_starts[HM_BOUNDARY_LEVELS];
} hm_boundary;

/* `solid` is as for hm_field_build. Builds nothing where the pixels are so scattered that the
 * boundary would take over two bytes for each. */
bool hm_boundary_build(hm_boundary *boundary, const hm_bitmap *bitmap, hm_region solid,
                       hm_error *error);

static inline int32_t boundary_circle_count(const hm_boundary *boundary, int32_t level) {
    return ((boundary->chain_count - 1) >> (3 * level)) + 1;
}

static inline const hm_circles *boundary_level(const hm_boundary *boundary, int32_t level) {
    return boundary->circles + boundary->level_starts[level];
}

/* `index` may run on into the groups that follow. */
static inline hm_pixel circle_centre(const hm_circles *groups, int32_t index) {
    return (hm_pixel){groups[index >> 3].x[index & 7], groups[index >> 3].y[index & 7]};
}

static inline int32_t chain_length(const hm_chain *chain) {
    int32_t length = 8;
    while (length > 1 && chain->offsets[length - 1] == chain->offsets[length - 2]) {
        length--;
    }
    return length;
}

static inline int32_t chain_offset_x(const hm_chain *chain, int32_t index) {
    return (chain->offsets[index] & 15) - 8;
}

static inline int32_t chain_offset_y(const hm_chain *chain, int32_t index) {
    return (chain->offsets[index] >> 4) - 8;
}

#endif
