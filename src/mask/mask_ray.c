/* A ray through a mask, crossing as large an empty box of its pyramid as it can at each step.
 * It answers when the ray cleanly misses, or enters through a flat side. Passing a solid
 * pixel's corner, where seams and pinches matter, is left to the general routine. */
#include "mask/measure.h"

#include "base/compiler.h"

/* The ray along one axis of the mask. */
typedef struct {
    double from, move;
    double per_pixel; /* the time that it takes to cross one */
    int32_t forward;  /* 1 unless it runs toward 0 */
} ray_axis;

typedef struct {
    const hm_bitmap *bitmap;
    ray_axis x, y;
    double band; /* in pixels: wider than the touching band */
} pixel_ray;

static inline ray_axis ray_axis_of(double from, double move) {
    bool moves = fabs(move) > 1e-100;
    return (ray_axis){from, move, moves ? 1 / move : 1e200, !moves | (move > 0)};
}

static inline double ray_time_at(const ray_axis *axis, double place) {
    return (place - axis->from) * axis->per_pixel;
}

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
    bool level = fabs(ray->x.move) > fabs(ray->y.move);
    int32_t across = level ? ray_empty_run(&ray->x, any >> (8 * row) & 0xFF, 0, column) : 1;
    int32_t down = level ? 1 : ray_empty_run(&ray->y, any >> column & 0x0101010101010101U, 3, row);
    return (ray_exits){ray_exit_line(&ray->x, x, shift, across),
                       ray_exit_line(&ray->y, y, shift, down)};
}

/* The corners of the band round a point of the ray, as bits. */
enum {
    RAY_LEFT_CORNERS = 5,
    RAY_RIGHT_CORNERS = 10,
    RAY_TOP_CORNERS = 3,
    RAY_BOTTOM_CORNERS = 12,
    RAY_ALL_CORNERS = 15
};

static int32_t ray_solid_corners(const pixel_ray *ray, double time) {
    hm_vec at = vec(ray->x.from + ray->x.move * time, ray->y.from + ray->y.move * time);
    int32_t solid = 0;
    for (int corner = 0; corner < 4; corner++) {
        solid |= bitmap_get(ray->bitmap, ray_pixel_of(at.x + (corner & 1 ? ray->band : -ray->band)),
                            ray_pixel_of(at.y + (corner & 2 ? ray->band : -ray->band)))
                 << corner;
    }
    return solid;
}

typedef struct {
    int32_t x, y;
    double time;    /* when it entered the pixel */
    bool through_x; /* by a side that lies across x */
    bool moved;
} ray_place;

/* The pixel that the ray has reached along the axis whose grid line it did not cross. */
static inline int32_t ray_follow(const pixel_ray *ray, const ray_axis *axis, double time,
                                 int32_t pixel, bool *near_line) {
    double place = axis->from + axis->move * time;
    int32_t reached = ray_pixel_of(place);
    *near_line = fabs(place - reached - 0.5) > 0.5 - ray->band;
    /* Rounding must never take it back. */
    return axis->forward ? max_int(reached, pixel) : min_int(reached, pixel);
}

/* Whether the ray goes on into the pixel that it has entered by more than the band. */
static inline bool ray_goes_deep(const pixel_ray *ray, const ray_place *place) {
    ray_exits exits = ray_pixel_exits(ray, place->x, place->y);
    double leave = min_of(ray_time_at(&ray->x, exits.x), ray_time_at(&ray->y, exits.y));
    double speed = fabs(place->through_x ? ray->x.move : ray->y.move);
    return (min_of(leave, 1) - place->time) * speed > ray->band;
}

/* At a corner of the grid, whether the ray runs clearly into a wall of two pixels side by side.
 * If so, `place` gets the wall's side and time. */
static bool ray_meets_wall(const pixel_ray *ray, int32_t solid, ray_place *place) {
    place->through_x = solid == (ray->x.forward ? RAY_RIGHT_CORNERS : RAY_LEFT_CORNERS);
    if (!place->through_x && solid != (ray->y.forward ? RAY_BOTTOM_CORNERS : RAY_TOP_CORNERS)) {
        return false;
    }
    const ray_axis *into = place->through_x ? &ray->x : &ray->y;
    const ray_axis *along = place->through_x ? &ray->y : &ray->x;
    place->time = ray_time_at(into, ray_pixel_of(into->from + into->move * place->time + 0.5));
    double speed = fabs(into->move);
    return (1 - place->time) * speed > ray->band && speed > 8 * ray->band * fabs(along->move);
}

/* FAST_YES leaves in `place` how the ray entered the mask. */
static inline fast_answer ray_march(const pixel_ray *ray, ray_place *place, double end) {
    while (!bitmap_get(ray->bitmap, place->x, place->y)) {
        ray_exits exits = ray_empty_box(ray, place->x, place->y);
        double time_x = ray_time_at(&ray->x, exits.x);
        double time_y = ray_time_at(&ray->y, exits.y);
        double time = min_of(time_x, time_y);
        if (time >= end) {
            return FAST_NO;
        }
        bool near_line;
        if (time_x < time_y) {
            *place =
                (ray_place){exits.x + ray->x.forward - 1,
                            ray_follow(ray, &ray->y, time, place->y, &near_line), time, true, true};
        } else {
            *place = (ray_place){ray_follow(ray, &ray->x, time, place->x, &near_line),
                                 exits.y + ray->y.forward - 1, time, false, true};
        }
        int32_t solid = HM_UNLIKELY(near_line) ? ray_solid_corners(ray, time) : 0;
        if (solid) {
            return ray_meets_wall(ray, solid, place) ? FAST_YES : FAST_DECLINED;
        }
    }
    bool clear_cut =
        place->moved ? ray_goes_deep(ray, place) : ray_solid_corners(ray, 0) == RAY_ALL_CORNERS;
    return clear_cut ? FAST_YES : FAST_DECLINED;
}

/* Narrows the times to those at which the ray is within half a pixel of a span of pixels. */
static inline void ray_clip(const ray_axis *axis, int32_t first, int32_t count, double *start,
                            double *end) {
    double low = ray_time_at(axis, first - 0.5);
    double high = ray_time_at(axis, first + count + 0.5);
    *start = max_of(*start, min_of(low, high));
    *end = min_of(*end, max_of(low, high));
}

/* Strides through the distance field, and returns a time at which the ray is near something solid,
 * or past `end`. */
static inline double ray_stride(const pixel_ray *ray, const hm_mask *mask, double time,
                                double end) {
    const int32_t least_stride = 3;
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
        if (cell < least_stride) {
            break;
        }
        /* Half a unit short, to stop clear of the touching band. */
        at = vec_along(at, step, cell - 1.5);
        time += (cell - 1.5) * per_unit;
    }
    return time;
}

fast_answer hm_mask_ray(hm_vec from, hm_vec move, posed_mask target, hm_hit *hit) {
    if (!pose_is_tame(target.pose)) {
        return FAST_DECLINED;
    }
    hm_pose inverse = pose_relative(&(hm_pose){1, 0, 0, 1, from.x, from.y}, target.pose);
    hm_vec heading = pose_vector(&inverse, move);
    pixel_ray ray = {
        &target.mask->bitmap, ray_axis_of(inverse.x, heading.x), ray_axis_of(inverse.y, heading.y),
        1e-5 * (fabs(inverse.a) + fabs(inverse.b) + fabs(inverse.c) + fabs(inverse.d))};
    if (fabs(inverse.x) + fabs(inverse.y) > 1e6) {
        return FAST_DECLINED;
    }
    hm_region solid = target.mask->solid;
    double start = 0;
    double end = 1;
    ray_clip(&ray.x, solid.x, solid.width, &start, &end);
    ray_clip(&ray.y, solid.y, solid.height, &start, &end);
    start = target.mask->field.cells ? ray_stride(&ray, target.mask, start, end) : start;
    if (start >= end) {
        return FAST_NO;
    }
    ray_place place = {.x = ray_pixel_of(inverse.x + heading.x * start),
                       .y = ray_pixel_of(inverse.y + heading.y * start)};
    fast_answer answer = ray_march(&ray, &place, end);
    if (answer != FAST_YES) {
        return answer;
    }
    hm_vec uphill = place.through_x ? vec(inverse.a, inverse.c) : vec(inverse.b, inverse.d);
    hm_vec normal = vec_unit(vec_dot(uphill, move) > 0 ? vec_negate(uphill) : uphill);
    double time = max_of(place.time, 0);
    *hit =
        place.moved ? mask_hit(time, vec_along(from, move, time), normal) : mask_hit_at_start(from);
    return FAST_YES;
}
