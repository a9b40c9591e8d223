/* Lower bounds, in floats, on the distance or travel from many circles to one axis-aligned box. */
#ifndef HM_MASK_CHAIN_BOUNDS_H
#define HM_MASK_CHAIN_BOUNDS_H

#include "base/compiler.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

/* A key is the bits of a bound, which sort as it does, with an index in place of the lowest. */
#define KEY_INDEX_BITS 0xFF
#define KEY_NEVER 0x7F000000

typedef struct {
    float x, y, half_x, half_y; /* the halves include the allowance for rounding */
} float_box;

/* A move that runs toward +x and +y. */
typedef struct {
    float x, y;                   /* its direction, of length 1 */
    float per_x, per_y, per_unit; /* the travel that gains 1 along x, y and the direction */
} float_move;

/* A negative bound counts as 0. */
HM_ALWAYS_INLINE int32_t key_of_bound(float bound) {
    int32_t bits;
    memcpy(&bits, &bound, sizeof bits);
    return bits > 0 ? bits : 0;
}

HM_ALWAYS_INLINE float bound_of_key(int32_t key) {
    int32_t bits = key & ~KEY_INDEX_BITS;
    float bound;
    memcpy(&bound, &bits, sizeof bound);
    return bound;
}

/* Of a float that is first clamped from 0 to 65,536. Its bits compare as it does. */
HM_ALWAYS_INLINE int32_t whole_part(float value) {
    int32_t most = key_of_bound(65536);
    int32_t bits = key_of_bound(value) < most ? key_of_bound(value) : most;
    memcpy(&value, &bits, sizeof value);
    return (int32_t)value;
}

HM_ALWAYS_INLINE int32_t distance_key(float_box box, float x, float y, float radius) {
    /* (v + |v|) / 2 is max(v, 0), without the branch that compilers would add. */
    float out_x = fabsf(box.x - x) - box.half_x;
    float out_y = fabsf(box.y - y) - box.half_y;
    out_x += fabsf(out_x);
    out_y += fabsf(out_y);
    return key_of_bound(0.5F * sqrtf(out_x * out_x + out_y * out_y) - radius);
}

/* The separating axis test along x, along y, along the move and across it. */
HM_ALWAYS_INLINE int32_t travel_key(float_box box, float_move move, float x, float y,
                                    float radius) {
    float ahead_x = box.x - x;
    float ahead_y = box.y - y;
    float clear_x = ahead_x - box.half_x;
    float clear_y = ahead_y - box.half_y;
    int32_t by_x = key_of_bound((clear_x - radius) * move.per_x);
    int32_t by_y = key_of_bound((clear_y - radius) * move.per_y);
    int32_t along = key_of_bound((clear_x * move.x + clear_y * move.y - radius) * move.per_unit);
    float aside = fabsf(ahead_x * move.y - ahead_y * move.x);
    int32_t misses = (aside > box.half_x * move.y + box.half_y * move.x + radius) |
                     (ahead_x + radius < -box.half_x) | (ahead_y + radius < -box.half_y);
    int32_t key = by_x > by_y ? by_x : by_y;
    key = key > along ? key : along;
    return key | (-misses & KEY_NEVER);
}

/* The least key that is no less than `from`; at least KEY_NEVER if there is none. `count` is a
 * multiple of 8. */
HM_ALWAYS_INLINE uint32_t next_key(const int32_t *keys, int32_t count, uint32_t from) {
    /* Lower keys wrap round to the top. */
    uint32_t least = INT32_MAX;
    HM_VECTOR_LOOP
    for (int32_t i = 0; i < (count & ~7); i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): all are written */
        uint32_t ahead = (uint32_t)keys[i] - from;
        least = ahead < least ? ahead : least;
    }
    return least + from;
}

#endif
