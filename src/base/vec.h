/* Arithmetic on numbers, vectors and axis-aligned boxes. */
#ifndef HM_BASE_VEC_H
#define HM_BASE_VEC_H

#include "no_contraction.h"

#include <hitmask/hitmask.h>

#include <math.h>

#if defined(__MINGW32__) && defined(__x86_64__)
#include <emmintrin.h>
/* An unoptimised build would call MinGW's sqrt, which rounds twice by way of the x87. */
static inline double sqrt_by_sse2(double value) {
    return _mm_cvtsd_f64(_mm_sqrt_pd(_mm_set_sd(value)));
}
#define sqrt(value) sqrt_by_sse2(value)
#endif

#define HM_PI 3.14159265358979323846
#define HM_FAR 1e300

/* Unlike fmin and fmax, these are one instruction and treat -0 alike on every platform. */
static inline double min_of(double a, double b) {
    return a < b ? a : b;
}

static inline double max_of(double a, double b) {
    return a > b ? a : b;
}

static inline double clamp_to(double value, double low, double high) {
    return min_of(max_of(value, low), high);
}

static inline int32_t min_int(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t max_int(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline hm_vec vec(double x, double y) {
    return (hm_vec){x, y};
}

static inline hm_vec vec_add(hm_vec a, hm_vec b) {
    return vec(a.x + b.x, a.y + b.y);
}

static inline hm_vec vec_sub(hm_vec a, hm_vec b) {
    return vec(a.x - b.x, a.y - b.y);
}

static inline hm_vec vec_scale(hm_vec v, double factor) {
    return vec(v.x * factor, v.y * factor);
}

static inline hm_vec vec_negate(hm_vec v) {
    return vec(-v.x, -v.y);
}

/* from + direction × amount */
static inline hm_vec vec_along(hm_vec from, hm_vec direction, double amount) {
    return vec(from.x + direction.x * amount, from.y + direction.y * amount);
}

static inline hm_vec vec_between(hm_vec from, hm_vec to, double fraction) {
    return vec_along(from, vec_sub(to, from), fraction);
}

static inline double vec_dot(hm_vec a, hm_vec b) {
    return a.x * b.x + a.y * b.y;
}

static inline double vec_cross(hm_vec a, hm_vec b) {
    return a.x * b.y - a.y * b.x;
}

/* A quarter turn from +x toward +y. */
static inline hm_vec vec_turn_left(hm_vec v) {
    return vec(-v.y, v.x);
}

static inline hm_vec vec_turn_right(hm_vec v) {
    return vec(v.y, -v.x);
}

static inline double vec_length(hm_vec v) {
    return sqrt(vec_dot(v, v));
}

static inline bool vec_equal(hm_vec a, hm_vec b) {
    return a.x == b.x && a.y == b.y;
}

/* (1, 0) for a vector too short to have a direction. */
static inline hm_vec vec_unit(hm_vec v) {
    double length = vec_length(v);
    return length > 1e-150 ? vec(v.x / length, v.y / length) : vec(1, 0);
}

/* How far along `edge`, from 0 to 1, is the point nearest to `offset`. */
static inline double nearest_fraction(hm_vec offset, hm_vec edge) {
    double along = vec_dot(offset, edge);
    double square = vec_dot(edge, edge);
    return along <= 0 ? 0 : along >= square ? 1 : along / square;
}

typedef struct {
    hm_vec min, max;
} hm_aabb;

static inline hm_aabb aabb_none(void) {
    return (hm_aabb){{HM_FAR, HM_FAR}, {-HM_FAR, -HM_FAR}};
}

static inline bool aabb_is_none(hm_aabb box) {
    return box.min.x > box.max.x;
}

static inline hm_aabb aabb_union(hm_aabb a, hm_aabb b) {
    return (hm_aabb){{min_of(a.min.x, b.min.x), min_of(a.min.y, b.min.y)},
                     {max_of(a.max.x, b.max.x), max_of(a.max.y, b.max.y)}};
}

static inline hm_aabb aabb_with(hm_aabb box, hm_vec point) {
    return aabb_union(box, (hm_aabb){point, point});
}

static inline hm_aabb aabb_grown(hm_aabb box, double margin) {
    return (hm_aabb){{box.min.x - margin, box.min.y - margin},
                     {box.max.x + margin, box.max.y + margin}};
}

static inline bool aabb_meets(hm_aabb a, hm_aabb b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

static inline hm_vec aabb_centre(hm_aabb box) {
    return vec_scale(vec_add(box.min, box.max), 0.5);
}

/* The public form, moved by `offset`. */
static inline hm_box box_of_aabb(hm_aabb box, hm_vec offset) {
    return (hm_box){box.min.x + offset.x, box.min.y + offset.y, box.max.x - box.min.x,
                    box.max.y - box.min.y};
}

static inline hm_vec aabb_size(hm_aabb box) {
    return vec_sub(box.max, box.min);
}

#endif
