/* The nearest face or corner of a convex polygon to a point. The polygon is laid out as hm_convex
 * is, and may be a point, a segment or flat. */
#ifndef HM_CONVEX_POLYGON_GAP_H
#define HM_CONVEX_POLYGON_GAP_H

#include "base/compiler.h"
#include "convex/convex.h"

/* A corner nearer than this gives no sure direction, so a face's normal is used. */
#define LEAST_CORNER_DISTANCE (HM_TOUCH / 10)
/* A face that gives a corner's distance this closely stands for the corner. */
#define FACE_ROUNDING 1e-12

typedef struct {
    const hm_vec *corners, *normals;
    int32_t count;
} convex_ring;

typedef struct {
    double gap; /* negative inside */
    hm_vec normal;
    int32_t index; /* of the corner, or of the face that starts there */
    bool is_corner;
} hm_feature;

static inline convex_ring ring_of_convex(const hm_convex *convex) {
    return (convex_ring){convex->corners, convex->normals, convex->count};
}

/* For an index under twice the count. */
HM_ALWAYS_INLINE int32_t wrap_index(int32_t index, int32_t count) {
    return index - (count & -(int32_t)(index >= count));
}

/* Where the highest value first is. Branches here could not be predicted. */
HM_ALWAYS_INLINE int32_t index_of_highest(const double *values, int32_t count, double highest) {
    uint32_t found = 0;
    for (int32_t i = count - 1; i >= 0; i--) {
        found = 2 * found + (values[i] >= highest);
    }
    return lowest_bit(found | 1U << (count - 1));
}

HM_ALWAYS_INLINE int32_t furthest_index(const hm_vec *corners, int32_t count, hm_vec direction) {
    int32_t best = 0;
    double highest = vec_dot(corners[0], direction);
    for (int32_t i = 1; i < count; i++) {
        double height = vec_dot(corners[i], direction);
        best += (i - best) & -(int32_t)(height > highest);
        highest = max_of(highest, height);
    }
    return best;
}

/* How far a point is past a corner, in the direction of a face. */
HM_ALWAYS_INLINE double along_face(convex_ring ring, int32_t face, int32_t corner, hm_vec point) {
    return vec_cross(ring.normals[face], vec_sub(point, ring.corners[corner]));
}

/* The nearest feature is the face that the point is highest above, or one of its ends. Of faces
 * nearly in line, rounding may pick the wrong one, so this walks on until it is beside the point.
 */
HM_ALWAYS_INLINE hm_feature feature_from_face(convex_ring ring, int32_t face, double height,
                                              hm_vec point) {
    int32_t count = ring.count;
    double before = -along_face(ring, face, face, point);
    double after = along_face(ring, face, ring_next(face, count), point);
    if (max_of(before, after) <= 0 || height < -HM_TOUCH) {
        return (hm_feature){height, ring.normals[face], face, false};
    }
    int32_t forward = after > 0;
    int32_t step = 1 + (1 - forward) * (count - 2);
    double sign = 2 * forward - 1;
    int32_t corner = wrap_index(face + forward, count);
    for (int32_t steps = 1; steps < count; steps++) {
        int32_t beyond = wrap_index(face + step, count);
        if (sign * along_face(ring, beyond, corner, point) <= 0) {
            break;
        }
        face = beyond;
        corner = wrap_index(corner + step, count);
        if (sign * along_face(ring, face, corner, point) <= 0) {
            return (hm_feature){height, ring.normals[face], face, false};
        }
    }
    hm_vec away = vec_sub(point, ring.corners[corner]);
    double distance = vec_length(away);
    double slack = height > 0 ? (height + 1) * FACE_ROUNDING : LEAST_CORNER_DISTANCE;
    if (distance - fabs(height) <= slack || distance < LEAST_CORNER_DISTANCE) {
        return (hm_feature){height, ring.normals[face], face, false};
    }
    return (hm_feature){distance, {away.x / distance, away.y / distance}, corner, true};
}

HM_ALWAYS_INLINE hm_feature nearest_feature(convex_ring ring, hm_vec point) {
    if (ring.count <= 1) {
        hm_vec away = vec_sub(point, ring.corners[0]);
        double distance = vec_length(away);
        return distance < LEAST_CORNER_DISTANCE
                   ? (hm_feature){0, {0, -1}, 0, true}
                   : (hm_feature){distance, {away.x / distance, away.y / distance}, 0, true};
    }
    double heights[2 * HM_CONVEX_CORNERS];
    double highest = -HM_FAR;
    for (int32_t i = 0; i < ring.count; i++) {
        heights[i] = vec_dot(vec_sub(point, ring.corners[i]), ring.normals[i]);
        highest = max_of(highest, heights[i]);
    }
    return feature_from_face(ring, index_of_highest(heights, ring.count, highest), highest, point);
}

#endif
