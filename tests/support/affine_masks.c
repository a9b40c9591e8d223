#include "support/affine_masks.h"

#include "shape/shape.h"

typedef struct {
    uint8_t *alpha;
    int32_t width, height;
} canvas;

static void plot(canvas *c, int32_t x, int32_t y, bool solid) {
    if (x >= 0 && y >= 0 && x < c->width && y < c->height) {
        c->alpha[y * c->width + x] = solid;
    }
}

static hm_vec roll_spot(dice *d, const canvas *c) {
    double x = roll(d, 0, c->width);
    return vec(x, roll(d, 0, c->height));
}

static void draw_disc(dice *d, canvas *c, bool solid) {
    hm_vec centre = roll_spot(d, c);
    double radius = roll(d, 0.1, solid ? 0.5 : 0.25) * min_int(c->width, c->height);
    for (int32_t y = (int32_t)(centre.y - radius); y <= centre.y + radius; y++) {
        for (int32_t x = (int32_t)(centre.x - radius); x <= centre.x + radius; x++) {
            if (vec_length(vec_sub(vec(x, y), centre)) <= radius) {
                plot(c, x, y, solid);
            }
        }
    }
}

static void draw_line(dice *d, canvas *c) {
    hm_vec from = roll_spot(d, c);
    hm_vec to = roll_spot(d, c);
    int32_t steps = (int32_t)max_of(fabs(to.x - from.x), fabs(to.y - from.y)) + 1;
    for (int32_t i = 0; i < steps; i++) {
        hm_vec at = vec_between(from, to, (double)i / steps);
        plot(c, (int32_t)at.x, (int32_t)at.y, true);
    }
}

static bool filled_at(dice *d, const canvas *c, mask_pattern pattern, int32_t x, int32_t y) {
    switch (pattern) {
    case PATTERN_SOLID:
        return true;
    case PATTERN_FRAME:
        return x < 2 || y < 1 || x >= c->width - 3 || y >= c->height - 1;
    case PATTERN_NOISE:
        return roll_chance(d, 0.45);
    case PATTERN_CHECKERBOARD:
        return (x + y) % 2 == 0;
    default:
        return false;
    }
}

hm_shape *patterned_mask(dice *d, mask_pattern pattern, int32_t width, int32_t height) {
    canvas c = {malloc((size_t)width * (size_t)height), width, height};
    for (int32_t i = 0; i < width * height; i++) {
        c.alpha[i] = filled_at(d, &c, pattern, i % width, i / width);
    }
    for (int i = 0; i < 6; i++) {
        if (pattern == PATTERN_BLOBS) {
            draw_disc(d, &c, i < 4);
        } else if (pattern == PATTERN_LINES) {
            draw_line(d, &c);
        }
    }
    for (int i = 0; i < (pattern == PATTERN_SPECKS ? 20 : 1); i++) {
        hm_vec speck = roll_spot(d, &c);
        plot(&c, (int32_t)speck.x, (int32_t)speck.y, true);
    }
    hm_shape *mask =
        hm_mask_from_pixels(&(hm_pixels){c.alpha, width, height, 0, HM_PIXELS_ALPHA}, NULL, NULL);
    free(c.alpha);
    assert_non_null(mask);
    return mask;
}

hm_pose awkward_pose(dice *d, const hm_shape *mask, hm_vec at, double scale) {
    double angle = roll_chance(d, 0.2) ? roll_int(d, 0, 7) * HM_PI / 4 : roll(d, -HM_PI, HM_PI);
    hm_pose stretch = {roll_chance(d, 0.2) ? -1 : 1, 0, 0, 1, 0, 0};
    if (roll_chance(d, 0.4)) {
        stretch.a *= roll(d, 0.5, 2);
        stretch.d *= roll(d, 0.5, 2);
        stretch.c = roll_chance(d, 0.5) ? roll(d, -0.5, 0.5) : 0;
    }
    hm_pose turn = hm_pose_make(at.x, at.y, angle, scale, scale, 0, 0);
    hm_pose centred = hm_pose_at(-(hm_mask_width(mask) >> 1), -(hm_mask_height(mask) >> 1));
    hm_pose shaped = pose_compose(&stretch, &centred);
    return pose_compose(&turn, &shaped);
}

hm_shape *roll_patterned(dice *d, int32_t least_side, int32_t most_side) {
    mask_pattern pattern = (mask_pattern)roll_int(d, 0, PATTERN_COUNT - 1);
    int32_t width = roll_int(d, least_side, most_side);
    return patterned_mask(d, pattern, width, roll_int(d, least_side, most_side));
}

hm_shape *made_editable(hm_shape *mask) {
    hm_shape *copy = hm_shape_copy(mask, true, NULL);
    assert_non_null(copy);
    hm_shape_release(mask);
    return copy;
}

mask_pair roll_placing(dice *d, hm_shape *a, hm_shape *b) {
    const double scales[] = {1, 1, 1, 3, 0.0021, 490};
    double scale = scales[roll_int(d, 0, COUNT(scales) - 1)];
    double origin = roll_chance(d, 0.2) ? 9e7 : 0;
    double ratio = scale == 1 && roll_chance(d, 0.3) ? roll(d, 0.25, 4) : 1;
    int32_t reach = (hm_mask_width(a) + hm_mask_height(b)) / 2;
    double x = origin + roll_int(d, -reach, reach) * scale;
    double y = origin + roll_int(d, -reach, reach) * scale;
    hm_pose at_a = awkward_pose(d, a, vec(x, y), scale * ratio);
    return (mask_pair){a, b, at_a, awkward_pose(d, b, vec(origin, origin), scale), scale};
}

posed_mask posed(const hm_shape *mask, const hm_pose *pose) {
    return (posed_mask){&mask->as.mask, pose};
}

/* For pixels with these four sides, whose centres are `between` apart. */
static double pixel_gap(const hm_vec *sides, hm_vec between) {
    double widest = -HM_FAR;
    for (int i = 0; i < 4; i++) {
        double gap = fabs(vec_cross(sides[i], between));
        for (int j = 0; j < 4; j++) {
            gap -= fabs(vec_cross(sides[i], sides[j])) / 2;
        }
        widest = max_of(widest, gap / vec_length(sides[i]));
    }
    return widest;
}

double least_pixel_gap(const hm_shape *a, const hm_pose *at_a, const hm_shape *b,
                       const hm_pose *at_b) {
    const hm_vec sides[4] = {
        {at_a->a, at_a->b}, {at_a->c, at_a->d}, {at_b->a, at_b->b}, {at_b->c, at_b->d}};
    const hm_bitmap *pixels_a = &a->as.mask.bitmap;
    const hm_bitmap *pixels_b = &b->as.mask.bitmap;
    hm_pose near_a = pose_moved(at_a, vec_negate(pose_origin(at_b)));
    hm_pose near_b = pose_moved(at_b, vec_negate(pose_origin(at_b)));
    hm_pose from_world;
    assert_true(hm_pose_invert(&near_b, &from_world));
    hm_pose a_in_b = pose_compose(&from_world, &near_a);
    double least = HM_FAR;
    for (int32_t y = 0; y < pixels_a->height; y++) {
        for (int32_t x = 0; x < pixels_a->width; x++) {
            if (!bitmap_get(pixels_a, x, y)) {
                continue;
            }
            hm_vec centre = pose_point(&near_a, vec(x + 0.5, y + 0.5));
            hm_aabb box = aabb_grown(pose_box(&a_in_b, (hm_aabb){{x, y}, {x + 1, y + 1}}), 1);
            for (int32_t j = (int32_t)box.min.y; j <= box.max.y; j++) {
                for (int32_t i = (int32_t)box.min.x; i <= box.max.x; i++) {
                    if (bitmap_get(pixels_b, i, j)) {
                        hm_vec other = pose_point(&near_b, vec(i + 0.5, j + 0.5));
                        least = min_of(least, pixel_gap(sides, vec_sub(other, centre)));
                    }
                }
            }
        }
    }
    return least;
}
