/* Reads numbers, poses and shapes from a fuzzer's bytes. Past the end, every byte is 0. */
#ifndef FUZZ_SUPPORT_SHAPE_INPUT_H
#define FUZZ_SUPPORT_SHAPE_INPUT_H

#include "support/fuzz.h"

#include <math.h>
#include <string.h>

typedef struct {
    const uint8_t *next, *end;
    bool wild; /* a number was read that may be outside the range of exact answers */
} shape_input;

static inline uint8_t take_byte(shape_input *input) {
    return input->next < input->end ? *input->next++ : 0;
}

/* Mostly small numbers that coincide, or nearly do; sometimes any double at all. */
static inline double take_number(shape_input *input) {
    int kind = take_byte(input);
    if (kind < 192) {
        return kind < 128 ? (kind & 31) - 8 : (kind - 140) * 0.1;
    }
    if (kind < 255) {
        return (kind & 15) + ldexp(kind & 16 ? -1 : 1, -(take_byte(input) & 63));
    }
    uint8_t bytes[sizeof(double)];
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = take_byte(input);
    }
    double any;
    memcpy(&any, bytes, sizeof any);
    input->wild = true;
    return any;
}

static inline hm_vec take_vec(shape_input *input) {
    double x = take_number(input);
    return (hm_vec){x, take_number(input)};
}

static inline hm_pose take_pose(shape_input *input) {
    int kind = take_byte(input) & 3;
    hm_vec at = take_vec(input);
    if (kind < 2) {
        return hm_pose_make(at.x, at.y, kind ? take_number(input) : 0, 1, 1, 0, 0);
    }
    hm_vec across = take_vec(input);
    hm_vec down = take_vec(input);
    input->wild |= fabs(across.x * down.y - across.y * down.x) < 0.01;
    return (hm_pose){across.x, across.y, down.x, down.y, at.x, at.y};
}

/* NULL if the polygon is refused. */
static inline hm_shape *take_polygon(shape_input *input) {
    hm_vec corners[4 * 32];
    size_t sizes[4];
    size_t ring_count = 1 + (take_byte(input) & 3U);
    size_t total = 0;
    for (size_t ring = 0; ring < ring_count; ring++) {
        sizes[ring] = take_byte(input) & 31U;
        for (size_t i = 0; i < sizes[ring]; i++) {
            corners[total++] = take_vec(input);
        }
    }
    hm_error error;
    hm_shape *polygon = hm_polygon_with_holes(corners, sizes, ring_count, &error);
    REQUIRE(polygon || strstr(error.message, "polygon"));
    return polygon;
}

/* NULL if the shape is refused. */
static inline hm_shape *take_shape(shape_input *input) {
    int kind = take_byte(input) % 6;
    if (kind == 0) {
        return take_polygon(input);
    }
    hm_vec at = take_vec(input);
    hm_vec size = take_vec(input);
    switch (kind) {
    case 1:
        return hm_circle(at.x, at.y, size.x, NULL);
    case 2:
        return hm_rect(at.x, at.y, size.x, size.y, NULL);
    case 3:
        return hm_segment(at.x, at.y, size.x, size.y, NULL);
    case 4:
        return hm_ellipse(at.x, at.y, size.x, size.y, NULL);
    default:
        return hm_capsule(at.x, at.y, size.x, size.y, take_number(input), NULL);
    }
}

#endif
