/* The signed distance is the greatest height of the point above a tangent. That height depends only
 * on the tangent's angle, so Newton's method finds its peak, within a bracket of two angles. */
#include "convex/ellipse_gap.h"

#define PEAK_STEPS 40
/* The search ends when the normal passes this near the point, or would turn by less than this. */
#define PEAK_MISS 1e-9
#define PEAK_LEAST_TURN 1e-15
/* What rounding can add to a height, for each unit of the lengths in it. */
#define PEAK_ROUNDING 1e-14
#define IN_LINE_COSINE (1 - 1e-10)

typedef struct {
    const hm_vec (*axes)[2];
    int32_t count;
} ellipse_sum;

typedef struct {
    hm_vec normal;
    double height; /* of the point above the tangent */
    double aside;  /* of the point from the normal, which is the height's derivative by angle */
    double bend;   /* minus its second derivative */
} tangent_sample;

HM_ALWAYS_INLINE tangent_sample sample_tangent(ellipse_sum sum, hm_vec point, hm_vec normal) {
    double curvature_radius = 0;
    for (int32_t i = 0; i < sum.count; i++) {
        const hm_vec *axes = sum.axes[i];
        hm_vec along = {vec_dot(axes[0], normal), vec_dot(axes[1], normal)};
        double per_extent = 1 / vec_length(along);
        double ratio = vec_cross(axes[0], axes[1]) * per_extent;
        hm_vec support = vec_along(vec_scale(axes[0], along.x), axes[1], along.y);
        point = vec_along(point, support, -per_extent);
        curvature_radius += ratio * ratio * per_extent;
    }
    double height = vec_dot(normal, point);
    return (tangent_sample){normal, height, vec_cross(normal, point), height + curvature_radius};
}

/* A peak outside is the only one. Inside, it is the highest if the circle about the point that
 * touches the tangent fits in the ellipses, which holds one of radius minor² / extent each. */
static bool peak_is_highest(ellipse_sum sum, double height, hm_vec normal) {
    for (int32_t i = 0; height < 0 && i < sum.count; i++) {
        double minor = ellipse_radii(sum.axes[i]).x;
        height += minor * minor / ellipse_extent(sum.axes[i], normal) * (1 + PEAK_ROUNDING);
    }
    return height >= 0;
}

/* The peak lies to the left of `low` and the right of `high`, at most half a turn apart. Writes
 * nothing unless it finds one. */
static bool climb_to_peak(ellipse_sum sum, hm_vec point, tangent_sample at, hm_vec low, hm_vec high,
                          double *gap, hm_vec *normal) {
    double size = fabs(point.x) + fabs(point.y) + fabs(at.height);
    double start_height = at.height - size * PEAK_ROUNDING;
    bool started_left = at.aside >= 0;
    for (int step = 0; step < PEAK_STEPS; step++) {
        /* Lower than the start is past the peak, whatever the slope says. */
        bool overshot = at.height < start_height;
        if (!overshot && at.bend > 0 &&
            fabs(at.aside) <= PEAK_MISS + (size + at.bend) * PEAK_LEAST_TURN) {
            *gap = at.height;
            *normal = at.normal;
            return true;
        }
        if (overshot ? !started_left : at.aside >= 0) {
            low = at.normal;
        } else {
            high = at.normal;
        }
        hm_vec next = vec_along(vec_scale(at.normal, at.bend), vec_turn_left(at.normal), at.aside);
        if (overshot || at.bend <= 0 || vec_cross(low, next) <= 0 || vec_cross(next, high) <= 0) {
            next = vec_dot(low, high) > 0 ? vec_add(low, high) : vec_turn_right(vec_sub(high, low));
        }
        at = sample_tangent(sum, point, vec_unit(next));
    }
    return false;
}

/* The normal of a similar ellipse through the point, which is right for a point on the edge. */
static hm_vec first_normal(ellipse_sum sum, hm_vec point) {
    hm_vec normal = {0, 0};
    for (int32_t i = 0; i < 2 * sum.count; i++) {
        hm_vec across = vec_turn_left(sum.axes[i / 2][i % 2]);
        normal = vec_along(normal, across, vec_dot(across, point));
    }
    return vec_unit(normal);
}

/* Of faces nearly in line, rounding may pick one that the point is not beside. */
static int32_t face_beside(ellipse_sum sum, convex_ring ring, int32_t face, hm_vec point) {
    for (int32_t steps = 1; steps < ring.count; steps++) {
        int32_t next = ring_next(face, ring.count);
        int32_t before = ring_previous(face, ring.count);
        if (vec_dot(ring.normals[face], ring.normals[next]) > IN_LINE_COSINE &&
            sample_tangent(sum, vec_sub(point, ring.corners[next]), ring.normals[next]).aside > 0) {
            face = next;
        } else if (vec_dot(ring.normals[face], ring.normals[before]) > IN_LINE_COSINE &&
                   sample_tangent(sum, vec_sub(point, ring.corners[face]), ring.normals[before])
                           .aside < 0) {
            face = before;
        } else {
            break;
        }
    }
    return face;
}

/* Finds the peak at a face, or else round the corner toward which the height rises. */
static bool climb_from_face(ellipse_sum sum, convex_ring ring, int32_t face, hm_vec point,
                            double *gap, hm_vec *normal) {
    face = face_beside(sum, ring, face, point);
    int32_t next = ring_next(face, ring.count);
    hm_vec offset = vec_sub(point, ring.corners[face]);
    tangent_sample at = sample_tangent(sum, offset, ring.normals[face]);
    double length = along_face(ring, face, face, ring.corners[next]);
    if (at.aside < 0) {
        hm_vec before = ring.normals[ring_previous(face, ring.count)];
        return climb_to_peak(sum, offset, at, before, at.normal, gap, normal);
    }
    if (at.aside > length) {
        at.aside -= length;
        return climb_to_peak(sum, vec_sub(point, ring.corners[next]), at, at.normal,
                             ring.normals[next], gap, normal);
    }
    *gap = at.height;
    *normal = at.normal;
    return true;
}

static bool climb_from_normal(ellipse_sum sum, hm_vec offset, hm_vec start, double *gap,
                              hm_vec *normal) {
    return climb_to_peak(sum, offset, sample_tangent(sum, offset, start), vec_turn_right(start),
                         vec_turn_left(start), gap, normal);
}

bool hm_ellipse_gap(convex_ring ring, const hm_vec (*ellipses)[2], int32_t ellipse_count,
                    hm_vec point, double *gap, hm_vec *normal) {
    ellipse_sum sum = {ellipses, ellipse_count};
    if (ring.count <= 1) {
        hm_vec offset = vec_sub(point, ring.corners[0]);
        return climb_from_normal(sum, offset, first_normal(sum, offset), gap, normal) &&
               peak_is_highest(sum, *gap, *normal);
    }
    double heights[2 * HM_CONVEX_CORNERS];
    double highest = -HM_FAR;
    for (int32_t i = 0; i < ring.count; i++) {
        heights[i] = vec_dot(vec_sub(point, ring.corners[i]), ring.normals[i]);
        for (int32_t k = 0; k < ellipse_count; k++) {
            heights[i] -= ellipse_extent(ellipses[k], ring.normals[i]);
        }
        highest = max_of(highest, heights[i]);
    }
    return climb_from_face(sum, ring, index_of_highest(heights, ring.count, highest), point, gap,
                           normal) &&
           peak_is_highest(sum, *gap, *normal);
}

void hm_ellipse_refine(convex_ring ring, const hm_vec (*ellipses)[2], int32_t ellipse_count,
                       hm_vec point, double *gap, hm_vec *normal) {
    ellipse_sum sum = {ellipses, ellipse_count};
    if (ring.count <= 1) {
        climb_from_normal(sum, vec_sub(point, ring.corners[0]), *normal, gap, normal);
        return;
    }
    int32_t corner = furthest_index(ring.corners, ring.count, *normal);
    int32_t before = ring_previous(corner, ring.count);
    hm_vec low = ring.normals[before];
    hm_vec high = ring.normals[corner];
    hm_vec offset = vec_sub(point, ring.corners[corner]);
    if (min_of(vec_cross(low, *normal), vec_cross(*normal, high)) > FACE_ROUNDING &&
        climb_to_peak(sum, offset, sample_tangent(sum, offset, *normal), low, high, gap, normal)) {
        return;
    }
    /* The peak is at a face, or was missed just beside one. */
    double found;
    hm_vec found_normal;
    int32_t face = vec_dot(low, *normal) > vec_dot(high, *normal) ? before : corner;
    if (climb_from_face(sum, ring, face, point, &found, &found_normal) &&
        found > *gap - PEAK_MISS) {
        *gap = found;
        *normal = found_normal;
    }
}
