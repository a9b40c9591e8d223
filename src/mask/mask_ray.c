/* Each step crosses as large an empty box of the mask's pyramid as it can. */
#include "mask/mask_ray.h"

#include "base/compiler.h"

/* In units of the distance field. A stride stops this far short of its cell's value, which is half
 * a unit short of anything solid, and under the least value it is no longer worth a step. */
#define RAY_STRIDE_SHORTFALL 1.5
#define RAY_LEAST_STRIDE 3
#define RAY_PACKET_PASSES 16

typedef struct {
    const hm_bitmap *bitmap;
    ray_axis x, y;
} pixel_ray;

/* Rounds down a place of -1 or more. */
static inline int32_t ray_pixel_of(double place) {
    return (int32_t)(place + 2) - 2;
}

/* The grid line by which the ray leaves a row of `count` cells, each 2^`shift` pixels wide, that
 * starts with the one holding `pixel`. */
static inline int32_t ray_exit_line(const ray_axis *axis, int32_t pixel, int32_t shift,
                                    int32_t count) {
    return ((pixel >> shift) + (axis->forward ? count : 1 - count)) * (1 << shift);
}

/* The grid lines by which the ray leaves a box. */
typedef struct {
    int32_t x, y;
} ray_exits;

static inline ray_exits ray_pixel_exits(const pixel_ray *ray, int32_t x, int32_t y) {
    return (ray_exits){x + ray->x.forward, y + ray->y.forward};
}

/* How many cells in a row of eight are empty, from the empty one at `place` on. The row's cells are
 * 2^`spacing` bits apart. */
static inline int32_t ray_empty_run(const ray_axis *axis, uint64_t row, int32_t spacing,
                                    int32_t place) {
    uint64_t ahead = axis->forward ? row >> (place << spacing) : row << (63 - (place << spacing));
    if (!ahead) {
        return axis->forward ? 8 - place : place + 1;
    }
    return (axis->forward ? lowest_bit(ahead) : 63 - highest_bit(ahead)) >> spacing;
}

/* An empty box that holds the clear pixel (x, y): its largest empty cell, with the empty ones that
 * follow it in its block along the ray's main axis. */
static inline ray_exits ray_empty_box(const pixel_ray *ray, int32_t x, int32_t y) {
    const hm_bitmap *bitmap = ray->bitmap;
    if ((uint32_t)x >= (uint32_t)bitmap->width || (uint32_t)y >= (uint32_t)bitmap->height) {
        return ray_pixel_exits(ray, x, y);
    }
    int32_t shift = 3;
    uint64_t any = bitmap->blocks[0][(y >> 6) * bitmap->strip_count + (x >> 6)].any;
    if (any >> ((y & 56) | (x >> 3 & 7)) & 1) {
        return ray_pixel_exits(ray, x, y);
    }
    for (int32_t level = 2; !any && level <= bitmap->top_level; level++) {
        shift += 3;
        any = hm_bitmap_block(bitmap, level, x >> (shift + 3), y >> (shift + 3)).any;
    }
    int32_t column = x >> shift & 7;
    int32_t row = y >> shift & 7;
    bool mainly_x = fabs(ray->x.move) > fabs(ray->y.move);
    int32_t across = mainly_x ? ray_empty_run(&ray->x, any >> (8 * row) & 0xFF, 0, column) : 1;
    int32_t down =
        mainly_x ? 1 : ray_empty_run(&ray->y, any >> column & 0x0101010101010101U, 3, row);
    return (ray_exits){ray_exit_line(&ray->x, x, shift, across),
                       ray_exit_line(&ray->y, y, shift, down)};
}

/* The pixel that the ray has reached along the axis whose grid line it did not cross. */
static inline int32_t ray_follow(const ray_axis *axis, double time, int32_t pixel) {
    int32_t reached = ray_pixel_of(ray_place_at(axis, time));
    /* Rounding must never take it back. */
    return axis->forward ? max_int(reached, pixel) : min_int(reached, pixel);
}

static inline bool ray_march(const pixel_ray *ray, double time, double end, hm_ray_entry *entry) {
    int32_t x = ray_pixel_of(ray_place_at(&ray->x, time));
    int32_t y = ray_pixel_of(ray_place_at(&ray->y, time));
    bool crossed = false;
    bool through_x = false;
    while (!bitmap_get(ray->bitmap, x, y)) {
        ray_exits exits = ray_empty_box(ray, x, y);
        double time_x = ray_time_at(&ray->x, exits.x);
        double time_y = ray_time_at(&ray->y, exits.y);
        time = min_of(time_x, time_y);
        if (time >= end) {
            return false;
        }
        crossed = true;
        through_x = time_x < time_y;
        if (through_x) {
            x = exits.x + ray->x.forward - 1;
            y = ray_follow(&ray->y, time, y);
        } else {
            x = ray_follow(&ray->x, time, x);
            y = exits.y + ray->y.forward - 1;
        }
    }
    *entry = (hm_ray_entry){.time = time, .crossed = crossed, .member = HM_NO_MEMBER};
    set_entry_side(entry, (hm_aabb){{x, y}, {x + 1, y + 1}}, &ray->x, &ray->y, through_x);
    return true;
}

/* Strides through the distance field, and returns a time at which the ray is near something solid,
 * or past `end`. */
static inline double ray_stride(const pixel_ray *ray, const hm_mask *mask, double time,
                                double end) {
    hm_region solid = mask->solid;
    double speed = vec_length(vec(ray->x.move, ray->y.move));
    double per_unit = HM_FIELD_UNIT / max_of(speed, 1e-100);
    hm_vec step = vec(ray->x.move * per_unit, ray->y.move * per_unit);
    hm_vec at =
        vec(ray->x.from + ray->x.move * time - solid.x, ray->y.from + ray->y.move * time - solid.y);
    while (time < end) {
        int32_t x = min_int((int32_t)at.x, solid.width - 1);
        int32_t y = min_int((int32_t)at.y, solid.height - 1);
        int32_t cell = mask->field.cells[y * solid.width + x];
        if (cell < RAY_LEAST_STRIDE) {
            break;
        }
        at = vec_along(at, step, cell - RAY_STRIDE_SHORTFALL);
        time += (cell - RAY_STRIDE_SHORTFALL) * per_unit;
    }
    return time;
}

/* In integers, since compilers clamp a double with branches. */
static inline int32_t ray_pixel_within(double place, int32_t count) {
    int64_t pixel = (int64_t)place;
    pixel = pixel < 0 ? 0 : pixel;
    return (int32_t)(pixel < count - 1 ? pixel : count - 1);
}

/* Each pass gives every ray that is still going one stride. A ray's strides wait on one another's
 * loads, and end at a branch that cannot be predicted; here neither holds up the next ray. */
void hm_mask_clear_times(const hm_mask *mask, hm_vec origin, const hm_vec *starts,
                         const hm_vec *moves, int32_t count, double *times) {
    const hm_region solid = mask->solid;
    const hm_vec corner = vec_add(origin, vec(solid.x, solid.y));
    const uint8_t *cells = mask->field.cells;
    double per_unit[HM_RAY_PACKET];
    int32_t going[HM_RAY_PACKET] = {0};
    for (int32_t i = 0; i < count; i++) {
        per_unit[i] = HM_FIELD_UNIT / max_of(vec_length(moves[i]), 1e-100);
        times[i] = 0;
        going[i] = i;
    }
    for (int32_t pass = 0; pass < RAY_PACKET_PASSES && count > 0; pass++) {
        /* The loads have a loop to themselves, so that their cache misses overlap. */
        int32_t found[HM_RAY_PACKET] = {0};
        for (int32_t k = 0; k < count; k++) {
            int32_t i = going[k];
            hm_vec at = vec_along(vec_sub(starts[i], corner), moves[i], times[i]);
            /* A point outside is no nearer to anything than the nearest point inside is. */
            int32_t x = ray_pixel_within(at.x, solid.width);
            int32_t y = ray_pixel_within(at.y, solid.height);
            found[k] = cells[y * solid.width + x];
        }
        int32_t kept = 0;
        for (int32_t k = 0; k < count; k++) {
            int32_t i = going[k];
            int32_t cell = found[k];
            bool strides = cell >= RAY_LEAST_STRIDE;
            const double lengths[2] = {0, cell - RAY_STRIDE_SHORTFALL};
            times[i] += lengths[strides] * per_unit[i];
            going[kept] = i;
            kept += strides & (times[i] < 1);
        }
        count = kept;
    }
}

bool hm_mask_ray_entry(const hm_mask *mask, const hm_ray_span *span, hm_ray_entry *entry) {
    pixel_ray ray = {&mask->bitmap, ray_axis_of(span->from.x, span->move.x),
                     ray_axis_of(span->from.y, span->move.y)};
    hm_region solid = mask->solid;
    double start = span->start;
    double end = span->end;
    /* Half a pixel wide of them, so that a ray from outside starts in a clear one. */
    ray_clip(&ray.x, solid.x - 0.5, solid.x + solid.width + 0.5, &start, &end);
    ray_clip(&ray.y, solid.y - 0.5, solid.y + solid.height + 0.5, &start, &end);
    start = mask->field.cells ? ray_stride(&ray, mask, start, end) : start;
    return start < end && ray_march(&ray, start, end, entry);
}
