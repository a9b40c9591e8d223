/* Starts at the two corners that face each other, and walks along whichever edge brings them closer
 * most steeply, as in the Lin-Canny method. The walk ends only at a pair of features that it has
 * proved closest. */
#include "convex/closest.h"

#include "convex/polygon_gap.h"

#define CLOSEST_STEPS 8
/* The sine of the angle between edges that are parallel but for rounding. */
#define SAME_EDGE_SINE 1e-15
/* Cores that overlap by less than this only touch. */
#define CLOSEST_ROUNDING 1e-9

/* `sign` is 1 if the point is a, and -1 if it is b. */
HM_ALWAYS_INLINE void closest_to_point(const hm_convex *core, hm_vec point, double sign,
                                       hm_closest *closest, hm_vec *on_core) {
    convex_ring ring = ring_of_convex(core);
    hm_feature near = nearest_feature(ring, point);
    closest->gap = near.gap;
    closest->normal = vec_scale(near.normal, sign);
    *on_core = ring.corners[near.index];
    if (!near.is_corner) {
        hm_vec end = ring.corners[wrap_index(near.index + 1, ring.count)];
        double along = clamp_to(along_face(ring, near.index, near.index, point), 0,
                                along_face(ring, near.index, near.index, end));
        *on_core = vec_along(*on_core, vec_turn_left(near.normal), along);
    }
}

/* A point inside, doubled. */
HM_ALWAYS_INLINE hm_vec twice_middle(const hm_convex *core) {
    return vec_add(core->corners[0], core->corners[core->count >> 1]);
}

HM_ALWAYS_INLINE int32_t index_before(int32_t index, int32_t count) {
    return index - 1 + (count & -(int32_t)(index == 0));
}

/* Sides are 0 for a and 1 for b. */
typedef struct {
    const hm_convex *cores[2];
    int32_t corners[2];
} closest_walk;

/* For a corner that is beside a face of the other side, and the lowest of its own. `slopes` are
 * those of its edges after and before it. */
HM_ALWAYS_INLINE void closest_at_face(const closest_walk *walk, int side, int32_t face,
                                      const double slopes[2], hm_closest *closest) {
    const hm_convex *owner = walk->cores[side];
    const hm_convex *other = walk->cores[!side];
    hm_vec normal = owner->normals[face];
    int32_t corner = walk->corners[!side];
    hm_vec point = other->corners[corner];
    if (HM_UNLIKELY(min_of(slopes[0], slopes[1]) <= SAME_EDGE_SINE)) {
        convex_ring ring = ring_of_convex(owner);
        hm_vec end =
            other->corners[slopes[0] <= SAME_EDGE_SINE ? ring_next(corner, other->count)
                                                       : ring_previous(corner, other->count)];
        double length = along_face(ring, face, face, ring.corners[ring_next(face, ring.count)]);
        double shared = clamp_to(along_face(ring, face, face, end), 0, length) -
                        along_face(ring, face, face, point);
        point = vec_along(point, vec_turn_left(normal), shared / 2);
    }
    hm_vec *const points[2] = {&closest->on_a, &closest->on_b};
    *points[!side] = point;
    *points[side] = vec_along(point, normal, -closest->gap);
    closest->normal = vec_scale(normal, 2 * side - 1);
}

static bool walk_to_closest(const hm_convex *a, const hm_convex *b, hm_closest *closest) {
    hm_vec between = vec_sub(twice_middle(a), twice_middle(b));
    closest_walk walk = {{a, b},
                         {furthest_index(a->corners, a->count, vec_negate(between)),
                          furthest_index(b->corners, b->count, between)}};
    for (int step = 0; step < CLOSEST_STEPS; step++) {
        /* The edges after and before a's corner, then b's, and how far along each the other is. */
        const int32_t faces[4] = {walk.corners[0], index_before(walk.corners[0], a->count),
                                  walk.corners[1], index_before(walk.corners[1], b->count)};
        hm_vec away = vec_sub(a->corners[faces[0]], b->corners[faces[2]]);
        const double alongs[4] = {
            vec_cross(away, a->normals[faces[0]]), vec_cross(a->normals[faces[1]], away),
            vec_cross(b->normals[faces[2]], away), vec_cross(away, b->normals[faces[3]])};
        double furthest = max_of(max_of(alongs[0], alongs[1]), max_of(alongs[2], alongs[3]));
        if (furthest <= 0) {
            double distance = vec_length(away);
            if (distance < LEAST_CORNER_DISTANCE) {
                return false;
            }
            *closest = (hm_closest){{away.x / distance, away.y / distance},
                                    a->corners[faces[0]],
                                    b->corners[faces[2]],
                                    distance};
            return true;
        }
        int32_t edge = index_of_highest(alongs, 4, furthest);
        int side = edge >> 1;
        const hm_convex *owner = walk.cores[side];
        const hm_convex *other = walk.cores[!side];
        int32_t face = faces[edge];
        int32_t end = wrap_index(face + 1, owner->count);
        if (furthest >= along_face(ring_of_convex(owner), face, face, owner->corners[end])) {
            walk.corners[side] = end + (face - end) * (edge & 1);
            continue;
        }
        double height = vec_dot(owner->normals[face], away) * (2 * side - 1);
        /* A segment's two faces are one edge. */
        face ^= (owner->count == 2) & (height < 0);
        height = owner->count == 2 ? fabs(height) : height;
        if (height < -CLOSEST_ROUNDING) {
            return false;
        }
        hm_vec normal = owner->normals[face];
        const int32_t *beside = side ? &faces[0] : &faces[2];
        const double slopes[2] = {vec_cross(other->normals[beside[0]], normal),
                                  vec_cross(normal, other->normals[beside[1]])};
        if (min_of(slopes[0], slopes[1]) < -SAME_EDGE_SINE) {
            walk.corners[!side] =
                slopes[0] < slopes[1] ? wrap_index(beside[0] + 1, other->count) : beside[1];
            continue;
        }
        /* Between two edges in line, a corner may be the highest and not the lowest. */
        if (max_of(slopes[0], slopes[1]) <= SAME_EDGE_SINE && other->count > 2) {
            return false;
        }
        closest->gap = height;
        closest_at_face(&walk, side, face, slopes, closest);
        return true;
    }
    return false;
}

bool hm_closest_cores(const hm_convex *a, const hm_convex *b, hm_closest *closest) {
    if (a->count == 1) {
        closest->on_a = a->corners[0];
        closest_to_point(b, a->corners[0], 1, closest, &closest->on_b);
        return true;
    }
    if (b->count == 1) {
        closest->on_b = b->corners[0];
        closest_to_point(a, b->corners[0], -1, closest, &closest->on_a);
        return true;
    }
    return walk_to_closest(a, b, closest);
}
