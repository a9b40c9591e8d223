#include "convex/facing.h"

#include "convex/ellipse_gap.h"
#include "convex/polygon_gap.h"

/* An edge, with its ends in order along a tangent. */
typedef struct {
    hm_vec ends[2];
    double along[2];
} facing_edge;

/* The first or last corner of a face, taken together with any that only rounding tells from it. */
static int32_t end_of_flat(const hm_convex *convex, int32_t face, bool last) {
    int32_t end = face;
    for (int32_t steps = 2; steps < convex->count; steps++) {
        int32_t beyond = last ? ring_next(end, convex->count) : ring_previous(end, convex->count);
        hm_vec bend = vec_sub(convex->normals[beyond], convex->normals[face]);
        if (fabs(bend.x) + fabs(bend.y) > 1e-10) {
            break;
        }
        end = beyond;
    }
    return last ? ring_next(end, convex->count) : end;
}

/* An ellipse this thin across a direction is a face, on which the direction picks no one point. */
static bool is_edge_on(const hm_convex *convex, hm_vec direction) {
    return convex->stretched && ellipse_extent(convex->axes, direction) < HM_TOUCH;
}

HM_ALWAYS_INLINE facing_edge edge_toward(const hm_convex *convex, hm_vec direction, hm_vec tangent,
                                         const hm_convex *faced) {
    int32_t best = furthest_index(convex->corners, convex->count, direction);
    int32_t before = ring_previous(best, convex->count);
    /* Differences tell nearly equal normals apart, which dot products with them would not. */
    hm_vec off_before = vec_sub(convex->normals[before], direction);
    hm_vec off_after = vec_sub(convex->normals[best], direction);
    int32_t face = vec_dot(off_before, off_before) < vec_dot(off_after, off_after) ? before : best;
    int32_t other = best;
    /* A steep edge faces nothing, and would magnify any error in the direction. That error is
     * largest for an ellipse, which has no face to lie against a slanted edge. */
    bool faces_ellipse = faced->stretched && faced->count == 1;
    if (vec_dot(convex->normals[face], direction) >= (faces_ellipse ? 0.9999 : 0.5)) {
        best = end_of_flat(convex, face, false);
        other = end_of_flat(convex, face, true);
    }
    hm_vec rounding = hm_convex_rounding(convex, direction);
    hm_vec first = vec_add(convex->corners[best], rounding);
    hm_vec second = vec_add(convex->corners[other], rounding);
    if (is_edge_on(convex, direction)) {
        hm_vec onward = vec_turn_left(direction);
        first = vec_sub(convex->corners[best], ellipse_support(convex->axes, onward));
        second = vec_add(convex->corners[other], ellipse_support(convex->axes, onward));
    }
    double first_along = vec_dot(first, tangent);
    double second_along = vec_dot(second, tangent);
    return first_along <= second_along
               ? (facing_edge){{first, second}, {first_along, second_along}}
               : (facing_edge){{second, first}, {second_along, first_along}};
}

static hm_vec edge_point_at(const facing_edge *edge, double along) {
    if (along <= edge->along[0] || along >= edge->along[1]) {
        return edge->ends[along > edge->along[0]];
    }
    return vec_between(edge->ends[0], edge->ends[1],
                       (along - edge->along[0]) / (edge->along[1] - edge->along[0]));
}

hm_facing hm_convex_facing(const hm_convex *a, const hm_convex *b, hm_vec normal) {
    hm_vec tangent = vec_turn_left(normal);
    facing_edge of_a = edge_toward(a, vec_negate(normal), tangent, b);
    facing_edge of_b = edge_toward(b, normal, tangent, a);
    const double stretch[2] = {max_of(of_a.along[0], of_b.along[0]),
                               min_of(of_a.along[1], of_b.along[1])};
    hm_facing ends;
    for (int i = 0; i < 2; i++) {
        ends.on_a[i] = edge_point_at(&of_a, stretch[i]);
        ends.on_b[i] = edge_point_at(&of_b, stretch[i]);
        double gap = vec_dot(vec_sub(ends.on_a[i], ends.on_b[i]), normal);
        ends.gaps[i] = fabs(gap) < HM_FACING_ROUNDING ? 0 : gap;
    }
    if (ends.gaps[1] < ends.gaps[0]) {
        return (hm_facing){{ends.on_a[1], ends.on_a[0]},
                           {ends.on_b[1], ends.on_b[0]},
                           {ends.gaps[1], ends.gaps[0]}};
    }
    return ends;
}

void hm_convex_nearest(const hm_convex *a, const hm_convex *b, hm_vec normal, hm_vec *on_a,
                       hm_vec *on_b) {
    hm_facing facing = hm_convex_facing(a, b, normal);
    double fraction = facing.gaps[1] - facing.gaps[0] < HM_TOUCH / 10 ? 0.5 : 0;
    *on_a = vec_between(facing.on_a[0], facing.on_a[1], fraction);
    *on_b = vec_between(facing.on_b[0], facing.on_b[1], fraction);
    /* An ellipse's normal is found by a search. Its error slides these points along slanted edges,
     * away from the corners that are nearest. */
    if ((a->stretched || b->stretched) && facing.gaps[0] > HM_TOUCH) {
        hm_vec of_a = hm_convex_support(a, vec_negate(normal));
        hm_vec of_b = hm_convex_support(b, normal);
        if (vec_length(vec_sub(of_a, of_b)) < vec_length(vec_sub(*on_a, *on_b)) - HM_TOUCH / 10) {
            *on_a = of_a;
            *on_b = of_b;
        }
    }
}
